import { resolveCanonical } from '../../signals/links.ts';
import { canonicalTargets } from '../targets.ts';
import type { CauseCheck } from '../types.ts';

export const canonicalElsewhere: CauseCheck = {
  id: 'canonical_elsewhere',
  step: 'canonical',
  needsContent: true,
  find({ page, url }) {
    if (resolveCanonical(page, url).state !== 'elsewhere') return null;
    return {
      effect: 'at_risk',
      title: 'Its canonical is another URL',
      text: 'That URL is likely to be listed in its place. A canonical is a hint, which search engines may overrule.',
      evidence: canonicalTargets(page, url),
      fix: 'Nothing, if this page is a copy of that one. Otherwise point the canonical at this page.',
    };
  },
};
