import { badTargets, canonicalTargets } from '../targets.ts';
import type { CauseCheck } from '../types.ts';

export const canonicalTargetBad: CauseCheck = {
  id: 'canonical_target_bad',
  step: 'canonical',
  needsContent: true,
  find(subject) {
    const evidence = badTargets(canonicalTargets(subject.page, subject.url), subject, 'canonical target');
    if (evidence.length === 0) return null;
    return {
      effect: 'at_risk',
      title: 'Its canonical cannot be indexed',
      text: 'The page hands its place to a URL that cannot take it, so neither may be listed.',
      evidence,
      fix: 'Point the canonical at an allowed URL that answers 200 and has no noindex.',
    };
  },
};
