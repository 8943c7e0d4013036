import { listOf } from '../../../base/text/phrases.ts';
import { evaluate } from '../../../engine/robots/evaluate.ts';
import { resolveIndexing } from '../../signals/indexing.ts';
import { readPageRules } from '../../signals/page-rules.ts';
import { type Check, linesOf } from '../finding.ts';
import type { PageSubject } from '../subjects.ts';

export const disallowHidesNoindex: Check<PageSubject> = {
  id: 'disallow_hides_noindex',
  severity: 'high',
  run({ robots, url, page, crawlers, reading, now }) {
    const rules = readPageRules(
      page,
      crawlers.map(({ token }) => token),
    );
    // Only search engines list a URL that they could not fetch.
    const hidden = crawlers
      .filter(({ purposes, status }) => purposes[0] === 'search' || status === 'custom')
      .flatMap((crawler) => {
        const { rule } = evaluate(robots, url, crawler, reading ?? undefined);
        const isHidden =
          rule?.kind === 'disallow' && resolveIndexing(page, rules, crawler, now).state === 'noindex';
        return isHidden ? [{ token: crawler.token, line: rule.line }] : [];
      });
    if (hidden.length === 0) return null;
    return {
      title: 'A Disallow hides this page’s noindex',
      effect: `${listOf(hidden.map(({ token }) => token))} may not fetch the page, and so cannot see its noindex. The URL can still be listed, without a snippet.`,
      fix: 'To keep the page out of search results, allow it in robots.txt and keep the noindex.',
      lines: linesOf(hidden),
    };
  },
};
