import { linksWithRel } from '../../signals/links.ts';
import type { CauseCheck } from '../types.ts';

export const canonicalIgnored: CauseCheck = {
  id: 'canonical_ignored',
  step: 'canonical',
  needsContent: true,
  find({ page }) {
    const misplaced = linksWithRel(page, 'canonical').filter((link) => link.misplaced);
    if (misplaced.length === 0) return null;
    return {
      effect: 'at_risk',
      title: 'Its canonical is outside <head>',
      text: 'Google reads a canonical only in the head, which ends at the first element that does not belong there, such as a div or an img.',
      evidence: misplaced.slice(0, 10).map(({ href }) => `<link rel="canonical" href="${href}">`),
      fix: 'Move it to the top of the head.',
    };
  },
};
