import { comparedPath, ruleOf } from '../robots/evaluate.ts';
import type { Robots } from '../robots/parse.ts';
import { READINGS } from '../robots/readings.ts';
import { type CompiledRule, groupsOf, type RuleList, ruleListOf, shapeOf } from '../robots/structure.ts';
import type { Rule } from '../robots/types.ts';
import type { Budget } from './budget.ts';
import { kindOf } from './find-path.ts';
import { covers, globsOf, headOf, headsAgree, intersect } from './globs.ts';

/** The opposite rule that beats this one on every path that it matches. */
export function overruledBy(rule: CompiledRule, list: RuleList, budget: Budget): CompiledRule | null {
  const winners = globsOf(rule.pattern).map((glob) => budget.winner(list, glob));
  return (winners.every((winner) => winner && kindOf(winner) !== kindOf(rule)) && winners[0]) || null;
}

/** Whether some path matches both. True also if the budget ran out. */
function mayOverlap(glob: string, { pattern }: CompiledRule, budget: Budget): boolean {
  if (!budget.spend(15)) return true;
  if (!headsAgree(headOf(glob), pattern.head)) return false;
  return globsOf(pattern).some((other) => !intersect(glob, other, budget).next().done) || !budget.isComplete;
}

/**
 * A rule of the same kind that would decide in this one's place, so that removing it changes no
 * outcome. `mayCover` limits which rules count, and `opposites` are those that could come between.
 */
export function coveredBy(
  rule: CompiledRule,
  list: RuleList,
  { mayCover, opposites }: { mayCover: (other: CompiledRule) => boolean; opposites: readonly CompiledRule[] },
  budget: Budget,
): CompiledRule | null {
  const covering = globsOf(rule.pattern).map((glob) => {
    const matching = budget.lookUp(list, glob, () => list.matching(glob));
    budget.spend(100 + 25 * matching.length);
    const cover = matching.find(
      (other) => other.directive !== rule.directive && kindOf(other) === kindOf(rule) && mayCover(other),
    );
    if (!cover || !budget.spend(2 * opposites.length)) return null;
    const comesBetween = (other: CompiledRule): boolean =>
      other.rank > cover.rank && other.rank < rule.rank && mayOverlap(glob, other, budget);
    return opposites.some(comesBetween) ? null : cover;
  });
  return (covering.every(Boolean) && covering[0]) || null;
}

/** Whether two rules meet only by chance: each has a wildcard inside, and neither covers the other. */
export function areUnrelated(a: string, b: string): boolean {
  const [x = '', y = ''] = [a, b].map((pattern) => globsOf(shapeOf(pattern)).at(-1));
  return /#./.test(x) && /#./.test(y) && !covers(x, y) && !covers(y, x);
}

/** The rules that match none of these URLs, in any group. */
export function unusedRules(robots: Robots, urls: readonly string[]): Rule[] {
  const unused = new Set(groupsOf(robots).all.flatMap(({ rules }) => rules));
  let list = ruleListOf([...unused]);
  for (const url of urls) {
    for (const { directive } of list.matching(comparedPath(url, READINGS.rfc9309))) unused.delete(directive);
    // A rule that has been hit need not be tried again.
    if (unused.size < list.rules.length / 2) list = ruleListOf([...unused]);
  }
  return [...unused].map(ruleOf);
}
