import { isUrlWithoutTracking } from '../../../base/url/identity.ts';
import { canonicalsOf, isUsable, linksWithRel } from '../../signals/links.ts';
import type { CauseCheck } from '../types.ts';

const agree = (a: string, b: string): boolean => isUrlWithoutTracking(a, b) || isUrlWithoutTracking(b, a);

export const canonicalConflict: CauseCheck = {
  id: 'canonical_conflict',
  step: 'canonical',
  needsContent: true,
  find({ page, reply, skip }) {
    const links = linksWithRel(page, 'canonical').filter(isUsable);
    const [first] = links;
    if (!first) return null;
    const served = reply?.page && canonicalsOf(reply.page);
    if (!served) skip('The canonical was not compared with that of the served HTML.');
    const replaced = (served ?? []).filter((each) => !links.some((link) => agree(link.url, each)));
    if (links.every((link) => agree(link.url, first.url)) && replaced.length === 0) return null;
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
