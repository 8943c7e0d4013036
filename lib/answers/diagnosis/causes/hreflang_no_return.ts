import { isUrlWithoutTracking } from '../../../base/url/identity.ts';
import { canonicalsOf, hreflangLinks, targetsOf } from '../../signals/links.ts';
import { gotPage } from '../crawler-page.ts';
import { fetchedTarget, hreflangTargets } from '../targets.ts';
import type { CauseCheck } from '../types.ts';

export const hreflangNoReturn: CauseCheck = {
  id: 'hreflang_no_return',
  step: 'canonical',
  isOnRequest: true,
  needsContent: true,
  find({ page, url, evidence: found }) {
    const own = [url, ...canonicalsOf(page)];
    const evidence = hreflangTargets(page, url).languages.filter((target) => {
      const served = fetchedTarget(found, target);
      // A script may add the links of a page that is otherwise empty.
      if (!gotPage(served, target) || !served.page || served.isShell) return false;
      return !targetsOf(hreflangLinks(served.page)).some((back) =>
        own.some((each) => isUrlWithoutTracking(back, each)),
      );
    });
    if (evidence.length === 0) return null;
    return {
      effect: 'note',
      title: 'A language version does not link back',
      text: 'Google ignores a pair of pages unless each names the other. The page itself is still indexed.',
      evidence,
      fix: 'Give each of these an hreflang that names this page, unless a sitemap does.',
    };
  },
};
