import { escapeRawBytes } from '../../base/text/encoding.ts';
import { pathOf, plainPathOf } from '../../base/url/parse.ts';
import type { Directive } from './directives.ts';
import { selectorOf } from './internal/compile.ts';
import { encodePath } from './internal/pattern.ts';
import type { CrawlDelay, Selection, Selector } from './internal/selection.ts';
import { parsed, type Robots } from './parse.ts';
import { type Reading, readingFor } from './readings.ts';
import type { Crawler, Outcome, ReadingName, Reason, Rule, Verdict } from './types.ts';

/**
 * May this crawler fetch this URL? A string is a token or a User-Agent header, with no fallback, read as
 * `rfc9309` unless told otherwise. Throws a TypeError for a URL that is neither absolute nor a `/path`.
 */
export function evaluate(
  robots: Robots,
  url: string | URL,
  crawler: string | Crawler,
  reading?: ReadingName,
): Verdict {
  return evaluateUnder(parsed(robots), url, crawler, readingFor(crawler, reading));
}

export function evaluateUnder(
  robots: Robots,
  url: string | URL,
  crawler: string | Crawler,
  reading: Reading,
): Verdict {
  const path = comparedPath(url, reading);
  if (reading.needsPlain200 && robots.source.truncated) {
    return withoutRules('allowed', 'file_ignored', reading);
  }
  const isRobotsTxt = reading.allowsRobotsTxt && path === '/robots.txt';
  if (reading.doubtsUnreadable && !isRobotsTxt && robots.unreadable) {
    return withoutRules('unconfirmed', robots.unreadable, reading);
  }

  const selector = selectorOf(robots, reading);
  let selection = selector.select(crawler);
  const delay = delayOf(selector, selection, reading);
  let winner = isRobotsTxt ? undefined : selection?.rules.deciding(path);
  if (reading.starMustAllow && !isRobotsTxt && winner?.key !== 'disallow' && !isPreference(crawler)) {
    const starWinner = selector.star?.rules.deciding(path);
    if (starWinner?.key === 'disallow') [selection, winner] = [selector.star, starWinner];
  }

  const fallback = isRobotsTxt ? 'robots_txt_itself' : selection ? 'no_matching_rule' : 'no_group';
  return {
    outcome: winner?.key === 'disallow' ? 'disallowed' : 'allowed',
    reason: winner ? 'rule' : fallback,
    rule: winner ? ruleOf(winner) : null,
    group: selection?.applied ?? null,
    crawlDelay: delay && reading.longestDelay !== null ? Math.min(delay.seconds, reading.longestDelay) : null,
    reading: reading.name,
  };
}

/** A token such as `__usage_ai-training`, of which `*` says nothing in any reading. */
export const isPreference = (crawler: string | Crawler): boolean =>
  typeof crawler !== 'string' && crawler.fetches === false && crawler.obeysStar === false;

export const withoutRules = (outcome: Outcome, reason: Reason, reading: Reading): Verdict => ({
  outcome,
  reason,
  rule: null,
  group: null,
  crawlDelay: null,
  reading: reading.name,
});

export const delayOf = (
  selector: Selector,
  selection: Selection | null,
  reading: Reading,
): CrawlDelay | null => selection?.delay ?? ((reading.borrowsStarDelay && selector.star?.delay) || null);

export const ruleOf = ({ key, value, line }: Directive): Rule => ({
  kind: key as Rule['kind'],
  pattern: escapeRawBytes(value),
  line,
});

// Callers ask about one URL for many crawlers in a row.
let lastUrl: string | null = null;
let lastPath = '';
let lastEncodedPath: string | null = null;

/** The URL's path and query, spelled as this reading compares it. */
export function comparedPath(url: string | URL, { matching }: Reading): string {
  const text = typeof url === 'string' ? url : url.href;
  if (text !== lastUrl) {
    const plain = plainPathOf(text);
    lastPath = plain ?? pathOf(text);
    lastUrl = text;
    // Without escapes, a plain path is spelled alike in every reading.
    lastEncodedPath = plain?.includes('%') ? null : plain;
  }
  if (matching.encoding === 'pattern-only') return lastPath;
  lastEncodedPath ??= encodePath(lastPath, matching.encoding);
  return lastEncodedPath;
}
