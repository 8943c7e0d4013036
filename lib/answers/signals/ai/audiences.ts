import { listOf } from '../../../base/text/phrases.ts';
import { type AiUse, crawlersFor } from '../../../engine/crawlers/purposes.ts';
import type { Directive, Key } from '../../../engine/robots/directives.ts';
import { comparedPath } from '../../../engine/robots/evaluate.ts';
import type { Robots } from '../../../engine/robots/parse.ts';
import { READINGS } from '../../../engine/robots/readings.ts';
import { type CrawlerRules, crawlerRules, shapeOf, starRules } from '../../../engine/robots/structure.ts';

/** The lines with one key that some crawlers are given. */
export interface Audience {
  /** Null for the `*` group. */
  name: string | null;
  lines: Directive[];
  mayCrawl: boolean;
  /** The crawlers of the use that get these lines. */
  tokens: string[];
}

/** Always the `*` group, then each different set of lines that this use's crawlers get by name. */
export function audiencesOf(robots: Robots | null, key: Key, use: AiUse, url: string): Audience[] {
  const general: Audience = { name: null, lines: [], mayCrawl: true, tokens: [] };
  if (!robots?.directives.some((directive) => directive.key === key)) return [general];
  const star = starRules(robots);
  const path = comparedPath(url, READINGS.rfc9309);
  const describe = (selection: CrawlerRules): Pick<Audience, 'lines' | 'mayCrawl'> => ({
    lines: selection.records(key),
    mayCrawl: selection.rules.winner(path)?.directive.key !== 'disallow',
  });
  if (star) Object.assign(general, describe(star));

  const identity = ({ lines }: Pick<Audience, 'lines'>): string => lines.map(({ line }) => line).join();
  const named = new Map<string, Omit<Audience, 'name'>>();
  for (const crawler of crawlersFor(use)) {
    const selection = crawlerRules(robots, crawler, READINGS.rfc9309);
    const audience = selection && selection !== star ? describe(selection) : general;
    const id = identity(audience);
    if (id === identity(general)) general.tokens.push(crawler.token);
    else if (id) named.set(id, { ...audience, tokens: [...(named.get(id)?.tokens ?? []), crawler.token] });
  }
  return [
    general,
    ...[...named.values()].map((audience) => ({ ...audience, name: listOf(audience.tokens) })),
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
