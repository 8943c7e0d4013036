import { quote } from '../../../base/text/phrases.ts';
import { parseUrl } from '../../../base/url/parse.ts';
import { siteAccess } from '../../../engine/analysis/access.ts';
import { CATALOGUE } from '../../../engine/crawlers/catalogue.ts';
import type { AiUse } from '../../../engine/crawlers/purposes.ts';
import { AI_CRAWLERS, AI_USES, isAiUse, UNNAMED_CRAWLER } from '../../../engine/crawlers/purposes.ts';
import type { KnownCrawler } from '../../../engine/crawlers/types.ts';
import { type Directive, type Key, spellKey } from '../../../engine/robots/directives.ts';
import type { Robots } from '../../../engine/robots/parse.ts';
import { READINGS, readingFor } from '../../../engine/robots/readings.ts';
import { crawlerRules, groupsOf, starRules } from '../../../engine/robots/structure.ts';
import type { Crawler } from '../../../engine/robots/types.ts';
import type { Signal, SignalSources, Statement } from './statement.ts';

export const SIGNAL_KEYS: readonly Key[] = ['content-signal', 'content-usage', 'license'];

/** The lines with one key that a crawler is given. Only License may stand above the first group. */
export function signalLinesFor(robots: Robots, crawler: string | Crawler, key: Key): Directive[] {
  const own = (crawlerRules(robots, crawler, READINGS.rfc9309) ?? starRules(robots))?.records(key) ?? [];
  return own.length > 0 || key !== 'license' ? own : globalLicences(robots);
}

export function globalLicences(robots: Robots): Directive[] {
  const { directives } = robots;
  const firstGroup = directives.findIndex(({ key }) => key === 'user-agent');
  return directives.slice(0, firstGroup < 0 ? undefined : firstGroup).filter(({ key }) => key === 'license');
}

/** The label for each use, and the words for yes and no. Content-Usage has no label for what a user asks a model to open. */
export const VOCABULARIES = {
  'content-signal': {
    yes: 'yes',
    no: 'no',
    labels: { 'ai-training': 'ai-train', 'ai-search': 'ai-input', 'user-fetch': 'ai-input' },
  },
  'content-usage': { yes: 'y', no: 'n', labels: { 'ai-training': 'train-ai', 'ai-search': 'ai-use' } },
} as Record<
  'content-signal' | 'content-usage',
  { yes: string; no: string; labels: Partial<Record<AiUse, string>> }
>;

const vocabularyOf = (key: Key) =>
  key === 'content-signal' || key === 'content-usage' ? VOCABULARIES[key] : null;

const pairsOf = ({ key, value }: Directive): string[] =>
  (key === 'content-signal' ? value.toLowerCase() : value)
    .slice(0, 1000)
    .replace(/^\/\S*/, '')
    .split(',')
    .map((pair) =>
      (key === 'content-signal' ? pair.replace(/\s*=\s*/, '=') : (pair.split(';', 1)[0] as string)).trim(),
    )
    .filter(Boolean);

/** The first part of a line that its vocabulary does not have. */
export function unreadablePart(directive: Directive): string | null {
  const vocabulary = vocabularyOf(directive.key);
  if (!vocabulary) return parseUrl(directive.value) ? null : directive.value;
  const { yes, no, labels } = vocabulary;
  const known = ['search', ...Object.values(labels)].flatMap((label) => [
    `${label}=${yes}`,
    `${label}=${no}`,
  ]);
  if (directive.key === 'content-signal') known.push('use=immediate', 'use=reference', 'use=full');
  return pairsOf(directive).find((pair) => !known.includes(pair)) ?? null;
}

const speaksOf = (directive: Directive, use: AiUse): boolean =>
  directive.key === 'license' ||
  pairsOf(directive).some((pair) => pair.startsWith(`${vocabularyOf(directive.key)?.labels[use]}=`));

export interface SignalProblems {
  unreadable: Directive[];
  /** In a named group that no AI crawler reads, or trailing the file's last group, which it was hardly meant for. */
  stray: { directive: Directive; agent: string }[];
  /** Under `*`, with the AI crawlers that may fetch something and have a group without such a line. */
  skipped: { directive: Directive; tokens: string[] }[];
}

const MOST_LINES = 200;
const READERS = CATALOGUE.filter(({ purposes, token }) => purposes.some(isAiUse) || token === 'Googlebot');

/** The signal lines that do not do what their author must have meant. */
export function signalProblems(robots: Robots): SignalProblems {
  const lines = robots.directives
    .filter(({ key, value, form }) => SIGNAL_KEYS.includes(key) && value && form === 'exact')
    .slice(0, MOST_LINES);
  if (lines.length === 0) return { unreadable: [], stray: [], skipped: [] };
  const { agents, directives } = groupsOf(robots);
  const linesFor = (crawler: string | Crawler): Set<Directive> =>
    new Set(SIGNAL_KEYS.flatMap((key) => signalLinesFor(robots, crawler, key)));
  const [underStar, given] = [
    linesFor(UNNAMED_CRAWLER),
    new Map(READERS.map((crawler) => [crawler, linesFor(crawler)])),
  ];
  const lastOfGroups =
    directives.findLast(({ key }) => key === 'user-agent' || key.endsWith('allow'))?.line ?? 0;
  const trails = ({ line }: Directive): boolean =>
    line > lastOfGroups &&
    directives.filter((each) => each.line > lastOfGroups && each.line <= line && each.key !== 'sitemap')
      .length <
      line - lastOfGroups;
  return {
    unreadable: lines.filter((directive) => unreadablePart(directive) !== null),
    stray: lines.flatMap((directive) => {
      const agent = agents.findLast(({ line }) => line < directive.line);
      const isRead = [...given.values()].some((own) => own.has(directive));
      return agent && !underStar.has(directive) && (!isRead || trails(directive))
        ? [{ directive, agent: agent.value }]
        : [];
    }),
    skipped: lines.flatMap((directive) => {
      const misses = (crawler: KnownCrawler): boolean =>
        speaksOf(directive, crawler.purposes[0] as AiUse) &&
        ![...(given.get(crawler) ?? [])].some(({ key }) => key === directive.key) &&
        siteAccess(robots, crawler, readingFor(crawler)) !== 'closed';
      const tokens = underStar.has(directive) ? AI_CRAWLERS.filter(misses).map(({ token }) => token) : [];
      return tokens.length > 0 ? [{ directive, tokens }] : [];
    }),
  };
}

/** Notes on the lines that reach nobody or cannot be read, so that an answer does not pass over them in silence. */
export function brokenSignals({ robots }: SignalSources): Statement[] {
  const { unreadable = [], stray = [] } = robots ? signalProblems(robots) : {};
  const notes = [
    ...unreadable.map((directive) => ({
      directive,
      meaning: `Cannot be read: ${quote(unreadablePart(directive) as string)} is not in its vocabulary.`,
    })),
    ...stray.map(({ directive, agent }) => ({
      directive,
      meaning: `Reaches only the group for ${quote(agent)}.`,
    })),
  ];
  return AI_USES.flatMap((use) =>
    notes
      .filter(
        ({ directive }) =>
          speaksOf(directive, use) || (use === 'ai-training' && unreadable.includes(directive)),
      )
      .slice(0, 3)
      .map(
        ({ directive: { key, value, line }, meaning }): Statement => ({
          signal: key === 'license' ? 'rsl' : (key as Signal),
          use,
          says: 'note',
          isBroken: true,
          audience: null,
          written: `${spellKey(key)}: ${value}`,
          lines: [line],
          meaning,
          committed: '',
        }),
      ),
  );
}
