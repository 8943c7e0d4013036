// What a tab needs in order to show a page as one crawler gets it.

import { replyTo } from '../../answers/diagnosis/crawler-page.ts';
import type { DiagnosisInput } from '../../answers/diagnosis/types.ts';
import { isKnownToRender } from '../../engine/crawlers/purposes.ts';
import type { KnownCrawler } from '../../engine/crawlers/types.ts';
import { userAgentOf } from '../../engine/crawlers/user-agent.ts';
import { readingFor } from '../../engine/robots/readings.ts';
import { rulebookOf } from '../../engine/robots/structure.ts';
import type { Snapshot } from '../../net/snapshot/snapshot.ts';
import { fileUnder, judge } from '../../net/snapshot/verdict.ts';

/** A browser takes 5,000 rules for all its tabs together. */
const MOST_RULES = 1000;

/** Of the rules that match a URL, the one with the highest priority decides. */
export interface RequestRule {
  isAllowed: boolean;
  priority: number;
  match: { urlFilter: string } | { regexFilter: string };
}

export interface CrawlerTabPlan {
  token: string;
  userAgent: string;
  runsScripts: boolean;
  rules: RequestRule[];
}

/** `glob` has `#` for any text. A filter cannot hold a literal `^`, `|` or `*`, so those need an expression. */
function matchOf(origin: string, glob: string): RequestRule['match'] {
  const whole = origin + glob;
  if (/[\^|*]/.test(whole))
    return { regexFilter: `^${whole.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&').replaceAll('#', '.*')}$` };
  return { urlFilter: `|${whole.endsWith('#') ? whole.slice(0, -1) : `${whole}|`}`.replaceAll('#', '*') };
}

/** A wildcard right after the origin would also match a longer host name or port. */
const rooted = (glob: string): string[] =>
  glob[0] === '/' ? [glob] : [`/${glob}`, ...(glob[1] === '/' ? [glob.slice(1)] : [])];

export function crawlerTabPlan(
  { snapshot, evidence, page, reading: forced }: DiagnosisInput,
  crawler: KnownCrawler,
): CrawlerTabPlan {
  const reading = readingFor(crawler, forced);
  const loaded = page?.document?.resources.map(({ url }) => url) ?? [];

  function rulesOf(file: Snapshot): (RequestRule & { isNeeded: boolean })[] {
    const { origin } = file;
    const robots = fileUnder(file, reading);
    if (!robots) {
      const isClosed = judge(file, `${origin}/`, crawler, forced).outcome === 'disallowed';
      return isClosed
        ? [{ isAllowed: false, priority: 1, match: matchOf(origin, '/#'), isNeeded: true }]
        : [];
    }
    const deciding = new Set(
      loaded
        .filter((url) => url.startsWith(`${origin}/`))
        .map((url) => judge(file, url, crawler, forced).rule?.line),
    );
    return rulebookOf(robots, crawler, reading)
      .own.rules.filter(({ directive, pattern }) => directive.value && /^[/#][!-~]*$/.test(pattern.glob()))
      .flatMap(({ directive: { key, line }, pattern }) =>
        rooted(pattern.glob()).map((glob) => ({
          isAllowed: key === 'allow',
          priority: 2 * pattern.length + Number(key === reading.matching.tie),
          match: matchOf(origin, glob),
          isNeeded: deciding.has(line),
        })),
      );
  }

  const ownCopy = replyTo(evidence, crawler)?.snapshot;
  const files = [ownCopy && fileUnder(ownCopy, reading) ? ownCopy : snapshot, ...(evidence?.files ?? [])];
  return {
    token: crawler.token,
    userAgent: userAgentOf(crawler),
    runsScripts: isKnownToRender(crawler),
    rules: files
      .flatMap(rulesOf)
      .sort((a, b) => Number(b.isNeeded) - Number(a.isNeeded))
      .slice(0, MOST_RULES)
      .map(({ isNeeded: _, ...rule }) => rule),
  };
}
