import { siteAccess } from '../analysis/access.ts';
import { ANY_PAGE } from '../analysis/examples.ts';
import { crawlerNamed } from '../crawlers/lookup.ts';
import { type AiUse, crawlersFor, UNNAMED_CRAWLER } from '../crawlers/purposes.ts';
import { evaluate } from '../robots/evaluate.ts';
import type { Robots } from '../robots/parse.ts';
import { readingFor } from '../robots/readings.ts';
import type { Crawler, Verdict } from '../robots/types.ts';
import { isWithin, managedBlock } from '../signals/cloudflare.ts';

export const LARGE_SEARCH_CRAWLERS = ['Googlebot', 'bingbot'].map(crawlerNamed);

/** The verdict that shuts a crawler out of the whole site, if one does. */
export function closingVerdict(robots: Robots, crawler: string | Crawler): Verdict | null {
  const verdict = evaluate(robots, ANY_PAGE, crawler);
  const isClosed =
    verdict.outcome === 'disallowed' && siteAccess(robots, crawler, readingFor(crawler)) === 'closed';
  return isClosed ? verdict : null;
}

/** The lines that close the site to `*` and to both large search engines. Null for an allow-list. */
export function linesClosingAll(robots: Robots): number[] | null {
  const verdicts = [UNNAMED_CRAWLER, ...LARGE_SEARCH_CRAWLERS].map((crawler) =>
    closingVerdict(robots, crawler),
  );
  return verdicts.includes(null) ? null : verdicts.flatMap((verdict) => verdict?.rule?.line ?? []);
}

/** The crawlers of these uses that the site shuts out, unless only as part of shutting out all. */
export function closedAiCrawlers(
  robots: Robots,
  uses: AiUse[],
): { tokens: string[]; lines: number[]; origin: string } | null {
  const closingAll = linesClosingAll(robots) ?? [];
  const closed = uses.flatMap(crawlersFor).flatMap((crawler) => {
    // A few exceptions, such as a press kit, do not undo a "Disallow: /" that names the crawler.
    const { rule, group } = evaluate(robots, ANY_PAGE, crawler);
    const isSingledOut = group?.via === 'name' && rule?.kind === 'disallow' && /^\/?\*?$/.test(rule.pattern);
    const line = isSingledOut ? rule.line : closingVerdict(robots, crawler)?.rule?.line;
    // One that merely follows a search crawler's group is covered by that crawler's finding.
    return line && !closingAll.includes(line) && group?.via !== 'fallback'
      ? [{ token: crawler.token, line }]
      : [];
  });
  if (closed.length === 0) return null;
  const managed = managedBlock(robots);
  return {
    tokens: closed.map(({ token }) => token),
    lines: closed.map(({ line }) => line),
    origin: closed.some(({ line }) => isWithin(managed, line))
      ? ' Cloudflare adds these lines: change them in its dashboard, not in the site’s file.'
      : '',
  };
}
