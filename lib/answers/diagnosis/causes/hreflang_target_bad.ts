import { badTargets, hreflangTargets } from '../targets.ts';
import type { CauseCheck } from '../types.ts';

export const hreflangTargetBad: CauseCheck = {
  id: 'hreflang_target_bad',
  step: 'canonical',
  needsContent: true,
  find(subject) {
    const { languages, defaults } = hreflangTargets(subject.page, subject.url);
    const evidence = [
      ...badTargets(languages, subject, 'hreflang target'),
      ...badTargets(defaults, subject, 'x-default target', true),
    ];
    if (evidence.length === 0) return null;
    return {
      effect: 'note',
      title: 'An hreflang target cannot be indexed',
      text: 'Search engines ignore a language version that they cannot index, and may show readers the wrong one. The page itself is still indexed.',
      evidence,
      fix: 'Point each hreflang at an allowed URL that answers 200 and has no noindex.',
    };
  },
};
