// The site's own rules are never edited, only outweighed.

import { TRAINING_TOKEN } from '../../engine/crawlers/purposes.ts';
import type { KnownCrawler } from '../../engine/crawlers/types.ts';
import type { Directive } from '../../engine/robots/directives.ts';
import type { Robots } from '../../engine/robots/parse.ts';
import { type Reading, readingFor } from '../../engine/robots/readings.ts';
import { crawlerRules, shapeOf, starRules } from '../../engine/robots/structure.ts';
import type { Treatment } from './ai-choices.ts';
import { isShutOut } from './ai-state.ts';

type Rule = Pick<Directive, 'key' | 'value'>;

export const asLine = ({ key, value }: Rule): string => `${key === 'allow' ? 'Allow' : 'Disallow'}: ${value}`;

export const isSiteWide = ({ key, value }: Rule): boolean =>
  key === 'disallow' && /^(?:\/?\*+\$?|\/)$/.test(value);

/** As robots.txt spells a policy's pattern. */
const asWritten = (pattern: string): string => (pattern.endsWith('*') ? pattern.slice(0, -1) : `${pattern}$`);

/** One `*` more makes a Disallow the longer match. */
function outweighing({ value }: Rule, reading: Reading): string[] {
  const directory =
    reading.matching.indexPages && value.includes('/index.htm')
      ? [`${value.slice(0, value.lastIndexOf('/'))}/**`]
      : [];
  return [value.endsWith('$') ? `${value.slice(0, -1)}**` : `${value}*`, ...directory].map(
    (each) => `Disallow: ${each}`,
  );
}

/** The rules that reach into a folder, each spelled so that it is longer than the folder's own. */
const rulesWithin = (prefix: string, rules: readonly Rule[]): Rule[] =>
  rules.flatMap(({ key, value }) => {
    if (value.startsWith(prefix)) return { key, value };
    const rest = /^\/?(\*.*)/.exec(value)?.[1];
    return rest && !prefix.endsWith('$') ? { key, value: prefix.replace(/\*$/, '') + rest } : [];
  });

/** The rule with enough `*` added to win against each opposite one that may match the same URL. */
function longerThan(others: readonly Rule[], { key, value }: Rule): Rule {
  const headOf = (pattern: string): string => pattern.replace(/[*$].*/, '');
  const rivals = others.filter(
    (other) =>
      other.key !== key &&
      (headOf(value).startsWith(headOf(other.value)) || other.value.startsWith(headOf(value))),
  );
  const least = rivals.reduce(
    (most, other) => Math.max(most, shapeOf(other.value).length + Number(key === 'disallow')),
    0,
  );
  return value.endsWith('$')
    ? { key, value }
    : { key, value: value + '*'.repeat(Math.max(0, least - shapeOf(value).length)) };
}

/** The rules that a crawler needs on top of the site's own. None if it is treated that way already. */
export function rulesFor(crawler: KnownCrawler, { stance, paths }: Treatment, site: Robots): string[] {
  const reading = readingFor(crawler);
  const [selection, star] = [crawlerRules(site, crawler), starRules(site, reading)];
  // Groups that name one crawler merge, so its present rules will stand beside the new ones.
  const isNamed = selection?.applied.via === 'name';
  const own = isNamed ? selection.directives : [];
  const isToken = crawler === TRAINING_TOKEN;
  // A named group replaces the one that applied, so that group's rules come along.
  const inherited = (isToken ? [] : [star, isNamed ? null : selection])
    .flatMap((each) => each?.directives ?? [])
    .filter((rule) => !isSiteWide(rule));
  const delay = selection?.delay ?? star?.delay;
  const pace = delay && !isToken ? [`Crawl-delay: ${delay.seconds}`] : [];
  const opened = paths.filter((each) => each.stance === 'allow').map(({ pattern }) => asWritten(pattern));

  function siteWide(): string[] {
    if (stance === 'refuse') {
      const allows = own.filter(
        ({ key, value }) => key === 'allow' && !opened.some((each) => value.startsWith(each)),
      );
      if (allows.length === 0 && own.some(isSiteWide)) return [];
      return ['Disallow: /', ...allows.flatMap((rule) => outweighing(rule, reading))];
    }
    if (stance === 'allow' && (isToken || isShutOut(site, crawler))) {
      const opening = ['/', ...own.filter(isSiteWide).map(({ value }) => value)];
      return [...pace, ...opening.map((pattern) => `Allow: ${pattern}`), ...inherited.map(asLine)];
    }
    return paths.length > 0 && !isNamed ? [...pace, ...(selection?.directives ?? []).map(asLine)] : [];
  }
  const standing = [...own, ...(stance === 'refuse' ? [] : inherited)];
  return [
    ...siteWide(),
    ...paths.flatMap(({ stance: wanted, pattern, keepsRules }) => {
      const rule: Rule = { key: wanted === 'allow' ? 'allow' : 'disallow', value: asWritten(pattern) };
      return keepsRules
        ? [rule, ...rulesWithin(rule.value, inherited).filter(({ value }) => value !== rule.value)].map(
            asLine,
          )
        : asLine(longerThan(standing, rule));
    }),
  ];
}
