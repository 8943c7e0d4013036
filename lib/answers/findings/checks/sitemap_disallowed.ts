import { quote } from '../../../base/text/phrases.ts';
import { parseWebUrl, pathOf } from '../../../base/url/parse.ts';
import { evaluate } from '../../../engine/robots/evaluate.ts';
import { LOCAL_ORIGIN, NO_SITE } from '../../../net/snapshot/snapshot.ts';
import { closingRule, LARGE_SEARCH_CRAWLERS } from '../closed-crawlers.ts';
import { type Check, linesOf } from '../finding.ts';
import type { ServingSubject } from '../subjects.ts';

const MOST_SITEMAPS = 500;

export const sitemapDisallowed: Check<ServingSubject> = {
  id: 'sitemap_disallowed',
  severity: 'medium',
  run({ snapshot, robots }) {
    const sitemaps = (robots?.directives ?? [])
      .filter(({ key }) => key === 'sitemap')
      .slice(0, MOST_SITEMAPS)
      .flatMap(({ value, line }) => {
        const url = parseWebUrl(value.slice(0, 2000));
        return url ? [{ url, line }] : [];
      });
    if (!robots || !sitemaps[0]) return null;
    // A file on disk has no site, so its first sitemap has to tell which it is for.
    const { host } =
      snapshot.origin === NO_SITE || snapshot.origin === LOCAL_ORIGIN
        ? sitemaps[0].url
        : new URL(snapshot.origin);
    const crawlers = LARGE_SEARCH_CRAWLERS.filter((crawler) => !closingRule(robots, crawler));
    const found = sitemaps.flatMap(({ url, line }) =>
      (url.host === host ? crawlers : []).flatMap((crawler) => {
        const { rule } = evaluate(robots, url, crawler);
        return rule?.kind === 'disallow' ? [{ url, line, rule, token: crawler.token }] : [];
      }),
    );
    if (!found[0]) return null;
    const { url, rule, token } = found[0];
    return {
      title: 'The file disallows its own sitemap',
      effect: `Line ${rule.line} keeps ${token} from fetching ${quote(pathOf(url))}, so it may never learn the URLs in it.`,
      fix: 'Add an Allow rule for the sitemap, or move it to a path that is allowed.',
      lines: linesOf(found),
    };
  },
};
