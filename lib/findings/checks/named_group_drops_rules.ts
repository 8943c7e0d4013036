import { isShutOut } from '../../analysis/access.ts';
import { ANY_PAGE, examplePaths } from '../../analysis/examples.ts';
import { CATALOGUE } from '../../crawlers/catalogue.ts';
import { findCrawler } from '../../crawlers/lookup.ts';
import { UNNAMED_CRAWLER } from '../../crawlers/purposes.ts';
import { evaluate } from '../../robots/evaluate.ts';
import type { Robots } from '../../robots/parse.ts';
import { starRules } from '../../robots/structure.ts';
import { listOf, quote } from '../../text/phrases.ts';
import type { Check } from '../finding.ts';
import type { FileSubject } from '../subjects.ts';

// Samples keep the cost flat, however many rules and names the file has.
const MOST_PATHS = 24;
const MOST_OTHER_NAMES = 50;

// Ad and link-preview crawlers are let in everywhere on purpose, and control tokens fetch nothing.
const SHOULD_KEEP_RULES = CATALOGUE.filter(
  ({ purposes, fetches }) => fetches && purposes[0] !== 'ads' && purposes[0] !== 'social',
);

function pathsClosedToStar(robots: Robots): string[] {
  const rules = starRules(robots)?.directives ?? [];
  const disallows = rules.filter(({ key }) => key === 'disallow');
  const step = Math.ceil(disallows.length / MOST_PATHS);
  return disallows
    .flatMap(({ value }, index) => (index % step === 0 ? examplePaths(value).slice(0, 1) : []))
    .filter((path) => evaluate(robots, path, UNNAMED_CRAWLER).outcome === 'disallowed');
}

export const namedGroupDropsRules: Check<FileSubject> = {
  id: 'named_group_drops_rules',
  severity: 'medium',
  run({ robots, groups }) {
    // Where `*` is shut out, a named group is an allow-list, and opening paths is its purpose.
    if (isShutOut(robots, UNNAMED_CRAWLER)) return null;
    const paths = pathsClosedToStar(robots);
    // Of a crawler that we do not know, only a group with a delay and no rule is plainly a slip.
    const others = groups.agents
      .filter(({ group, name }) => group.rules.length === 0 && /^[\w-]+$/.test(name) && !findCrawler(name))
      .filter((agent) => groups.records('crawl-delay', [agent]).length > 0)
      .slice(0, MOST_OTHER_NAMES)
      .map(({ value }) => ({ token: value }));
    const named = [...SHOULD_KEEP_RULES, ...others].flatMap((crawler) => {
      const { group } = evaluate(robots, ANY_PAGE, crawler, 'rfc9309');
      return group && group.via !== 'star' ? [{ crawler, group, opened: [] as string[] }] : [];
    });
    for (const path of paths) {
      for (const { crawler, opened } of named) {
        if (evaluate(robots, path, crawler, 'rfc9309').outcome === 'allowed') opened.push(path);
      }
    }
    // A group that repeats most of the rules left the others out knowingly.
    const dropping = named.filter(({ opened }) => opened.length > paths.length / 2);
    if (!dropping[0]) return null;
    const names = [...new Set(dropping.map(({ group }) => group.agent))];
    const isSearchOrAi = ({ token }: { token: string }): boolean =>
      findCrawler(token)?.purposes.some((purpose) => purpose === 'search' || purpose.startsWith('ai-')) ??
      false;
    return {
      severity: dropping.some(({ crawler }) => isSearchOrAi(crawler)) ? 'medium' : 'low',
      title: `The * rules do not apply to ${listOf(names, 3)}`,
      effect: `A crawler with a group of its own ignores the * group. So ${names[0]} may fetch ${quote(dropping[0].opened[0] as string)}, which * forbids.`,
      fix: 'Repeat the * rules in the named group, or remove the group if it adds nothing.',
      lines: dropping.map(({ group }) => group.line),
    };
  },
};
