import { isUrlWithoutTracking } from '../../../base/url/identity.ts';
import { resolveCanonical } from '../../signals/links.ts';
import { canonicalTargets } from '../targets.ts';
import type { CauseCheck } from '../types.ts';

export const canonicalElsewhere: CauseCheck = {
  id: 'canonical_elsewhere',
  step: 'canonical',
  needsContent: true,
  find({ page, url, isOwnCopy, crawler }) {
    if (resolveCanonical(page, url).state !== 'elsewhere') return null;
    const evidence = canonicalTargets(page, url);
    if (evidence.every((target) => isUrlWithoutTracking(target, url)))
      return {
        effect: 'note',
        title: 'Its canonical drops the tracking parameters',
        text: 'The page is listed under its clean URL, as it should be.',
        evidence,
        fix: 'Nothing.',
      };
    return {
      effect: 'at_risk',
      title: isOwnCopy
        ? `The canonical that ${crawler.token} is sent is another URL`
        : 'Its canonical is another URL',
      text: 'That URL is likely to be listed in its place. A canonical is a hint, which search engines may overrule.',
      evidence,
      fix: 'Nothing, if this page is a copy of that one. Otherwise point the canonical at this page.',
    };
  },
};
