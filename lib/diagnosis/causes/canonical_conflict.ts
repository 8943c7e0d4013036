import type { PageLink } from '../../signals/links.ts';
import { linksWithRel } from '../../signals/links.ts';
import type { Page } from '../../signals/page.ts';
import { withoutFragment } from '../../url/parse.ts';
import type { CauseCheck } from '../types.ts';

export const canonicalConflict: CauseCheck = {
  id: 'canonical_conflict',
  step: 'canonical',
  needsContent: true,
  find({ page, url, check, skip }) {
    const usable = (each: Page): PageLink[] =>
      linksWithRel(each, 'canonical').filter((link) => link.url && !link.misplaced);
    const links = usable(page);
    const fetched = check?.served?.redirects.length === 0 && check.served.page;
    // After pushState the served HTML belongs to another page.
    const kept =
      (page.response?.url ?? withoutFragment(url)) === withoutFragment(url)
        ? page.document?.servedCanonicals
        : undefined;
    const served = fetched ? usable(fetched).map((link) => link.url) : kept;
    if (!served && links.length > 0) skip('The canonical was not compared with that of the served HTML.');
    const replaced =
      links.length > 0 ? (served ?? []).filter((each) => !links.some((link) => link.url === each)) : [];
    if (new Set(links.map((link) => link.url)).size < 2 && replaced.length === 0) return null;
    return {
      effect: 'at_risk',
      title: 'Its canonicals disagree',
      text: `${replaced.length > 0 ? 'The served HTML names another canonical than the rendered page. ' : ''}Search engines may then ignore them all, and choose a URL themselves.`,
      evidence: [
        ...links
          .slice(0, 10)
          .map((link) => `${link.url} (${link.source === 'header' ? 'Link header' : 'link element'})`),
        ...replaced.slice(0, 10).map((each) => `${each} (as served)`),
      ],
      fix: 'Send one canonical, and let no script change it.',
    };
  },
};
