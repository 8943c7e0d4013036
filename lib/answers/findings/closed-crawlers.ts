import { catchAllOf, siteAccess } from '../../engine/analysis/access.ts';
import { crawlerNamed } from '../../engine/crawlers/lookup.ts';
import { type AiUse, crawlersFor, UNNAMED_CRAWLER } from '../../engine/crawlers/purposes.ts';
import type { Directive } from '../../engine/robots/directives.ts';
import type { Robots } from '../../engine/robots/parse.ts';
import { readingFor } from '../../engine/robots/readings.ts';
import { crawlerRules, rulebookOf } from '../../engine/robots/structure.ts';
import type { Crawler } from '../../engine/robots/types.ts';
import { isWithin, managedBlock } from '../signals/cloudflare.ts';
import type { FileSubject } from './subjects.ts';

export const LARGE_SEARCH_CRAWLERS = ['Googlebot', 'bingbot'].map(crawlerNamed);

/** The rule that closes the whole site to a crawler, if one does. */
export function closingRule(robots: Robots, crawler: string | Crawler): Directive | null {
  const reading = readingFor(crawler);
  const rule = catchAllOf(rulebookOf(robots, crawler, reading));
  return rule && siteAccess(robots, crawler, reading) === 'closed' ? rule : null;
}

/** The lines that close the site to `*` and to both large search engines. Null for an allow-list. */
export function linesClosingAll(robots: Robots): number[] | null {
  const lines = [UNNAMED_CRAWLER, ...LARGE_SEARCH_CRAWLERS].map(
    (crawler) => closingRule(robots, crawler)?.line,
  );
  return lines.every((line) => line !== undefined) ? lines : null;
}

/** The crawlers of these uses that the site shuts out, unless only as part of shutting out all. */
export function closedAiCrawlers(
  { robots, isStated }: FileSubject,
  uses: AiUse[],
): { tokens: string[]; lines: number[]; origin: string; extent: string } | null {
  const closingAll = linesClosingAll(robots) ?? [];
  const closed = uses
    .flatMap(crawlersFor)
    .filter(({ token }) => !isStated(token))
    .flatMap((crawler) => {
      // A few exceptions, such as a press kit, do not undo a "Disallow: /" that names the crawler.
      const group = crawlerRules(robots, crawler)?.applied;
      const closing = closingRule(robots, crawler);
      const line = (
        group?.via === 'name' ? catchAllOf(rulebookOf(robots, crawler, readingFor(crawler))) : closing
      )?.line;
      // One that merely follows a search crawler's group is covered by that crawler's finding.
      return line && !closingAll.includes(line) && group?.via !== 'fallback'
        ? [{ token: crawler.token, line, hasExceptions: !closing }]
        : [];
    });
  if (closed.length === 0) return null;
  const managed = managedBlock(robots);
  return {
    tokens: closed.map(({ token }) => token),
    lines: closed.map(({ line }) => line),
    extent: closed.some(({ hasExceptions }) => hasExceptions) ? 'closed, with exceptions,' : 'closed',
    origin: closed.some(({ line }) => isWithin(managed, line))
      ? ' Cloudflare adds these lines: change them in its dashboard, not in the site’s file.'
      : '',
  };
}
