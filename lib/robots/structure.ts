// What the rest of the product may ask about a file, beyond a verdict: its groups, a crawler's
// rules and a pattern's shape. Everything in `internal/` is reached through here.

import { escapeRawBytes } from '../text/encoding.ts';
import { comparedPath, delayOf } from './evaluate.ts';
import { selectorOf } from './internal/compile.ts';
import type { Groups } from './internal/groups.ts';
import { encodePattern, Pattern } from './internal/pattern.ts';
import type { CrawlDelay, Selection } from './internal/selection.ts';
import type { Robots } from './parse.ts';
import { READINGS, type Reading, readingFor } from './readings.ts';
import type { Crawler } from './types.ts';

export type { Agent, Group, Groups } from './internal/groups.ts';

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

export interface PatternShape {
  /** With its escapes as the reading compares them. */
  encoded: string;
  /** Of the encoded pattern: the longest match wins. */
  length: number;
  matches(url: string): boolean;
}

export function shapeOf(written: string, reading = READINGS.rfc9309): PatternShape {
  const pattern = new Pattern(written, reading.matching.encoding);
  return {
    encoded: encodePattern(written, reading.matching.encoding),
    length: pattern.length,
    matches: (url) => pattern.matches(comparedPath(url, reading)),
  };
}

export const sitemapsOf = (robots: Robots | null): string[] => [
  ...new Set(
    robots?.directives
      .filter(({ key, value }) => key === 'sitemap' && value)
      .map(({ value }) => escapeRawBytes(value)),
  ),
];
