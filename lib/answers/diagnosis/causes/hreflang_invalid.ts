import { isUrlWithoutTracking, sameUrl } from '../../../base/url/identity.ts';
import { hasWebScheme } from '../../../base/url/parse.ts';
import { codeProblem } from '../../signals/hreflang.ts';
import { canonicalsOf, hreflangLinks, type PageLink } from '../../signals/links.ts';
import { shortened } from '../targets.ts';
import type { CauseCheck } from '../types.ts';

function problemOf(link: PageLink, all: PageLink[]): string | null {
  const { hreflang = '', href, url, misplaced } = link;
  if (misplaced) return 'it is outside <head>';
  if (!url || !hasWebScheme(href.trim())) return 'its URL must be whole, with the scheme and host';
  const first = all.find((each) => each.hreflang?.toLowerCase() === hreflang.toLowerCase());
  return (
    codeProblem(hreflang) ??
    (first?.url && !sameUrl(first.url, url) ? 'this code already names another URL' : null)
  );
}

export const hreflangInvalid: CauseCheck = {
  id: 'hreflang_invalid',
  step: 'canonical',
  needsContent: true,
  find({ page, url }) {
    const links = hreflangLinks(page);
    const evidence = links.flatMap((link) => {
      const problem = problemOf(link, links);
      return problem ? [`hreflang="${link.hreflang}" href="${link.href}": ${problem}`] : [];
    });
    const own = [url, ...canonicalsOf(page)];
    const namesItself = links.some((link) => own.some((each) => isUrlWithoutTracking(link.url ?? '', each)));
    if (links.length > 0 && !namesItself) evidence.push('No hreflang names this page itself');
    if (evidence.length === 0) return null;
    return {
      effect: 'note',
      title: 'An hreflang is invalid',
      text: 'Google ignores it, and may show readers the wrong language. The page itself is still indexed.',
      evidence: shortened(evidence),
      fix: 'List each version once, this one too, with a code such as de or en-GB and a whole URL.',
    };
  },
};
