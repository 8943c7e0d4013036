import { type AiUse, crawlersFor } from '../../crawlers/purposes.ts';
import type { Directive, Key } from '../../robots/directives.ts';
import { comparedPath } from '../../robots/evaluate.ts';
import type { Robots } from '../../robots/parse.ts';
import { READINGS } from '../../robots/readings.ts';
import type { CrawlerRules } from '../../robots/structure.ts';
import { crawlerRules, shapeOf, starRules } from '../../robots/structure.ts';
import { listOf } from '../../text/phrases.ts';

/** The lines with one key that some crawlers are given. */
export interface Audience {
  /** Null for the `*` group. */
  name: string | null;
  lines: Directive[];
  mayCrawl: boolean;
}

/** Always the `*` group, then each different set of lines that this use's crawlers get by name. */
export function audiencesOf(robots: Robots | null, key: Key, use: AiUse, url: string): Audience[] {
  const general: Audience = { name: null, lines: [], mayCrawl: true };
  if (!robots?.directives.some((directive) => directive.key === key)) return [general];
  const star = starRules(robots);
  const path = comparedPath(url, READINGS.rfc9309);
  const describe = (selection: CrawlerRules): Omit<Audience, 'name'> => ({
    lines: selection.records(key),
    mayCrawl: selection.winner(path)?.directive.key !== 'disallow',
  });
  if (star) Object.assign(general, describe(star));

  const identity = ({ lines }: Omit<Audience, 'name'>): string => lines.map(({ line }) => line).join();
  const named = new Map<string, Omit<Audience, 'name'> & { tokens: string[] }>();
  for (const crawler of crawlersFor(use)) {
    const selection = crawlerRules(robots, crawler, READINGS.rfc9309);
    const audience = selection && selection !== star ? describe(selection) : null;
    if (!audience?.lines.length || identity(audience) === identity(general)) continue;
    const tokens = [...(named.get(identity(audience))?.tokens ?? []), crawler.token];
    named.set(identity(audience), { ...audience, tokens });
  }
  return [
    general,
    ...[...named.values()].map(({ tokens, ...audience }) => ({ ...audience, name: listOf(tokens) })),
  ];
}

export interface PathLine {
  directive: Directive;
  /** The value without its leading path. */
  preferences: string;
  length: number;
}

/** The lines whose optional leading path matches the URL. A line without one matches at length 0. */
export function linesMatching(lines: readonly Directive[], url: string): PathLine[] {
  return lines.flatMap((directive) => {
    const written = /^\/[^ \t]*/.exec(directive.value)?.[0] ?? '';
    const pattern = shapeOf(written);
    const preferences = directive.value.slice(written.length).trim();
    return pattern.matches(url) ? [{ directive, preferences, length: pattern.length }] : [];
  });
}

export function longestOnly(lines: readonly PathLine[]): PathLine[] {
  const longest = lines.reduce((most, { length }) => Math.max(most, length), 0);
  return lines.filter(({ length }) => length === longest);
}
