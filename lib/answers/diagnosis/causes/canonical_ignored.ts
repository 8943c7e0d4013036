import { isUrlWithoutTracking, sameUrl } from '../../../base/url/identity.ts';
import { canonicalsOf, linksWithRel } from '../../signals/links.ts';
import type { CauseCheck } from '../types.ts';

export const canonicalIgnored: CauseCheck = {
  id: 'canonical_ignored',
  step: 'canonical',
  needsContent: true,
  find({ page, url }) {
    const ignored = linksWithRel(page, 'canonical').filter((link) => link.misplaced || link.ignoredFor);
    if (ignored.length === 0) return null;
    const attribute = ignored.find(({ misplaced }) => !misplaced)?.ignoredFor;
    // One that names the page itself, or repeats one that counts, cannot keep the page out.
    const namesAnother = ignored.some(
      ({ url: target }) =>
        target &&
        !isUrlWithoutTracking(target, url) &&
        !canonicalsOf(page).some((each) => sameUrl(each, target)),
    );
    return {
      effect: namesAnother ? 'at_risk' : 'note',
      evidence: ignored
        .slice(0, 10)
        .map(
          ({ href, ignoredFor }) =>
            `<link rel="canonical" ${ignoredFor ? `${ignoredFor}="…" ` : ''}href="${href}">`,
        ),
      ...(attribute
        ? {
            title: `Its canonical is ignored for its ${attribute} attribute`,
            text: 'Google ignores a canonical that has media, hreflang, lang or type.',
            fix: 'Remove that attribute.',
          }
        : {
            title: 'Its canonical is outside <head>',
            text: 'Google reads a canonical only in the head, which ends at the first element that does not belong there, such as a div or an img.',
            fix: 'Move it to the top of the head.',
          }),
    };
  },
};
