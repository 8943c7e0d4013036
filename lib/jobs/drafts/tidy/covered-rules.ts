import { remember } from '../../../base/text/remember.ts';
import type { Budget } from '../../../engine/analysis/budget.ts';
import { coveredBy } from '../../../engine/analysis/coverage.ts';
import { kindOf } from '../../../engine/analysis/find-path.ts';
import { findCrawler } from '../../../engine/crawlers/lookup.ts';
import { isRule } from '../../../engine/robots/directives.ts';
import type { Line } from '../../../engine/robots/lines.ts';
import type { Robots } from '../../../engine/robots/parse.ts';
import { READINGS, type Reading } from '../../../engine/robots/readings.ts';
import type { Agent, CompiledRule, Group } from '../../../engine/robots/structure.ts';
import { groupsOf, ruleListOf } from '../../../engine/robots/structure.ts';
import type { Rule } from '../../../engine/robots/types.ts';

/** Names that some reading or catalogue alias may merge share a family. */
const familyOf = ({ name, isStar }: Agent): string =>
  isStar
    ? '*'
    : (/^[a-z_-]*/.exec(findCrawler(/^[\w-]*/.exec(name)?.[0] ?? '')?.token.toLowerCase() ?? name)?.[0] ??
      '');

/** For one reading: finds the line that covers a rule's line, among those that are not gone. */
function coverFinder(
  robots: Robots,
  reading: Reading,
  gone: ReadonlyMap<number, number>,
  isGenerated: (line: number) => boolean,
  budget: Budget,
): (line: number) => number | null {
  const { all, agents } = groupsOf(robots, reading);
  const families = new Map<string, Set<Group>>();
  for (const agent of agents)
    families.set(familyOf(agent), (families.get(familyOf(agent)) ?? new Set<Group>()).add(agent.group));
  const groupAt = new Map(all.flatMap((group) => group.rules.map(({ line }) => [line, group] as const)));
  const namesOf = remember((group: Group) => new Set(group.agents.map(({ name }) => name)));

  // A repeat needs no search, however many copies there are.
  const originalsOf = remember(({ rules }: Group) => {
    const exact = rules.filter(({ form, line }) => form === 'exact' && !isGenerated(line));
    const firstLines = new Map(exact.toReversed().map(({ key, value, line }) => [key + value, line]));
    return new Map(exact.map(({ key, value, line }) => [line, firstLines.get(key + value)]));
  });

  // A group's pool is every rule that may stand beside its own for some crawler.
  const poolOfFamilies = remember((key: string) => {
    const groups = new Set(key.split(' ').flatMap((family) => [...(families.get(family) ?? [])]));
    const rules = [...groups].flatMap((group) => group.rules);
    const steps = rules.reduce((sum, { value }) => sum + 150 + 10 * value.length, 100 * groups.size);
    const list = ruleListOf(budget.spend(steps) ? rules : [], reading);
    const byLine = new Map<number, CompiledRule[]>();
    for (const rule of list.rules)
      byLine.set(rule.directive.line, [...(byLine.get(rule.directive.line) ?? []), rule]);
    const ofKind = (kind: Rule['kind']): CompiledRule[] => list.rules.filter((rule) => kindOf(rule) === kind);
    return { list, byLine, opposites: { allow: ofKind('disallow'), disallow: ofKind('allow') } };
  });
  const poolOf = remember((group: Group) =>
    poolOfFamilies([...new Set(group.agents.map(familyOf))].join(' ')),
  );

  return (line) => {
    const group = groupAt.get(line);
    // A group needs a rule to end it.
    if (
      !group ||
      !budget.spend(100) ||
      !group.rules.some((rule) => rule.line !== line && !gone.has(rule.line) && !isGenerated(rule.line))
    )
      return null;
    const original = originalsOf(group).get(line);
    if (original !== line && original && !gone.has(original)) return original;
    const { list, byLine, opposites } = poolOf(group);
    const mayCover = ({ directive }: CompiledRule): boolean => {
      const other = groupAt.get(directive.line) as Group;
      if (gone.has(directive.line) || isGenerated(directive.line) || directive.form !== 'exact') return false;
      return (
        other === group ||
        (budget.spend(group.agents.length) && group.agents.every(({ name }) => namesOf(other).has(name)))
      );
    };
    const covers = (byLine.get(line) ?? []).map((rule) =>
      coveredBy(rule, list, { mayCover, opposites: opposites[kindOf(rule)] }, budget),
    );
    return (covers.every(Boolean) && covers[0]?.directive.line) || null;
  };
}

/** Whether a comment above this line would be left without the rules that it describes. */
function isLastUnderComment(
  lines: readonly Line[],
  line: number,
  gone: ReadonlyMap<number, number>,
): boolean {
  const textAt = (at: number): string => lines[at - 1]?.text.trim() ?? '';
  if (textAt(line - 1)[0] !== '#') return false;
  let next = line + 1;
  while (gone.has(next)) next++;
  return /^(?:#|$|user-agent)/i.test(textAt(next));
}

/** Maps each rule that others cover to a line that covers it. Lines count from 1 within `lines`. */
export function findCoveredRules(
  robots: Robots,
  lines: readonly Line[],
  isFixed: (line: number) => boolean,
  /** Such a line may be rewritten or withdrawn, so none of the site's own may rely on it. */
  isGenerated: (line: number) => boolean,
  budget: Budget,
): Map<number, number> {
  const gone = new Map<number, number>();
  const rules = robots.directives.filter(
    (rule) =>
      isRule(rule) &&
      rule.form === 'exact' &&
      !isFixed(rule.line) &&
      !lines[rule.line - 1]?.text.includes('#'),
  );
  const finders = Object.values(READINGS).map((reading) =>
    coverFinder(robots, reading, gone, isGenerated, budget),
  );
  // From the end, so that of two equal rules the first stays.
  for (const { line } of rules.reverse()) {
    let cover: number | null = null;
    const isCovered = finders.every((find) => {
      cover = find(line);
      return cover !== null;
    });
    if (isCovered && cover !== null && !isLastUnderComment(lines, line, gone)) gone.set(line, cover);
  }
  return gone;
}
