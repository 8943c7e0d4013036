// What the rest of the product may ask about a file, beyond a verdict: its groups, a crawler's
// rules and a pattern's shape. Everything in `internal/` is reached through here.

import { escapeRawBytes } from '../../base/text/encoding.ts';
import type { Directive } from './directives.ts';
import { comparedPath, delayOf, isPreference } from './evaluate.ts';
import { selectorOf } from './internal/compile.ts';
import type { Groups } from './internal/groups.ts';
import { encodePattern, Pattern } from './internal/pattern.ts';
import { type CompiledRule, compileRules, RuleList } from './internal/rule-list.ts';
import type { CrawlDelay, Selection } from './internal/selection.ts';
import { parsed, type Robots } from './parse.ts';
import { READINGS, type Reading, readingFor } from './readings.ts';
import type { Crawler } from './types.ts';

export type { Agent, Group, Groups } from './internal/groups.ts';

export type { CompiledRule, RuleList };

/** The merged groups that apply to one crawler. */
export type CrawlerRules = Selection;

/** The standard, except that a misspelled key or a missing colon counts: the file as its author meant it. */
export const AS_INTENDED: Reading = { ...READINGS.rfc9309, syntax: READINGS.cautious.syntax };

export const groupsOf = (robots: Robots, reading = READINGS.rfc9309): Groups =>
  selectorOf(robots, reading).file;

/** Null if no group applies to the crawler. */
export const crawlerRules = (
  robots: Robots,
  crawler: string | Crawler,
  reading = readingFor(crawler),
): CrawlerRules | null => selectorOf(robots, reading).select(crawler);

export const starRules = (robots: Robots, reading = READINGS.rfc9309): CrawlerRules | null =>
  selectorOf(robots, reading).star;

/** The Crawl-delay that the file gives a crawler, whether or not the crawler obeys it. */
export function writtenDelay(
  robots: Robots,
  crawler: string | Crawler,
  reading = readingFor(crawler),
): CrawlDelay | null {
  const selector = selectorOf(robots, reading);
  return delayOf(selector, selector.select(crawler), reading);
}

export const ruleListOf = (rules: readonly Directive[], reading = READINGS.rfc9309): RuleList =>
  new RuleList(() => compileRules(rules, reading.matching));

const NO_RULES = /* @__PURE__ */ new RuleList(() => []);

/** All that decides one crawler's verdicts. `evaluate` applies it to one URL; the analysis, to all. */
export interface Rulebook {
  own: RuleList;
  /** In the cautious reading, the `*` rules, which must allow a URL too. Otherwise empty. */
  star: RuleList;
  isUnconfirmed: boolean;
  reading: Reading;
  /** Rulebooks with the same key give the same outcomes, by the same lines. */
  key: string;
}

/** Without a file, nothing is disallowed. */
export function rulebookOf(robots: Robots | null, crawler: string | Crawler, reading: Reading): Rulebook {
  const isUnconfirmed = reading.doubtsUnreadable && Boolean(robots?.unreadable);
  const file = isUnconfirmed || (reading.needsPlain200 && robots?.source.truncated) ? null : robots;
  const own = (file && crawlerRules(file, crawler, reading)?.rules) || NO_RULES;
  const shared = file && reading.starMustAllow && !isPreference(crawler) && starRules(file, reading)?.rules;
  const star = shared && shared !== own ? shared : NO_RULES;
  return { own, star, isUnconfirmed, reading, key: `${reading.name} ${own.id} ${star.id} ${isUnconfirmed}` };
}

export interface PatternShape {
  /** With its escapes as the reading compares them. */
  encoded: string;
  /** Of the encoded pattern: the longest match wins. */
  length: number;
  matches(url: string): boolean;
  glob(): string;
}

export function shapeOf(written: string, reading = READINGS.rfc9309): PatternShape {
  const pattern = new Pattern(written, reading.matching.encoding);
  return {
    encoded: encodePattern(written, reading.matching.encoding),
    length: pattern.length,
    glob: () => pattern.glob(),
    matches: (url) => pattern.matches(comparedPath(url, reading)),
  };
}

/** The values of the Sitemap lines, in order and each once. */
export const sitemapsOf = (robots: Robots | null): string[] => [
  ...new Set(
    (robots && parsed(robots))?.directives
      .filter(({ key, value }) => key === 'sitemap' && value)
      .map(({ value }) => escapeRawBytes(value)),
  ),
];
