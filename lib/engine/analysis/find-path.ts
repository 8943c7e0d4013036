import { comparedPath } from '../robots/evaluate.ts';
import { READINGS, type Reading } from '../robots/readings.ts';
import { type CompiledRule, type RuleList, shapeOf } from '../robots/structure.ts';
import type { Rule } from '../robots/types.ts';
import { Budget } from './budget.ts';
import { covers, EVERY_PATH, globsOf, headOf, headsAgree, intersect } from './globs.ts';

/** A condition on a path. */
export type Goal =
  | { list: RuleList; winner: CompiledRule | null }
  | { list: RuleList; kind: Rule['kind'] }
  | { within: string[] }
  | { outside: string };

/** Without a rule, a path is allowed. */
export const kindOf = (rule: CompiledRule | null): Rule['kind'] =>
  rule?.directive.key === 'disallow' ? 'disallow' : 'allow';

/** What to put for an inner and for a final wildcard, the most readable first. */
const FILLINGS = [
  ['x', ''],
  ['x', 'x'],
  ['z', 'z'],
  ['0', '0'],
  ['~', '~'],
  ['', ''],
] as const;
const CHARACTERS = Array.from({ length: 94 }, (_, index) => String.fromCharCode(33 + index)).filter(
  (char) => char !== '#',
);
const MOST_CHARACTERS_CHOSEN = 6;

function firstOf<Item>(items: Iterable<Item>, attempt: (item: Item) => string | null): string | null {
  for (const item of items) {
    const found = attempt(item);
    if (found !== null) return found;
  }
  return null;
}

/**
 * A path that a browser can send and that meets every goal. Null proves that there is none, as long
 * as the budget is still complete afterwards.
 */
export function findPath(goals: Goal[], reading: Reading, budget: Budget): string | null {
  const isSendable = (path: string): boolean =>
    budget.spend(150 + 4 * path.length) && comparedPath(`http://site${path}`, reading) === path;

  function holds(goal: Goal, path: string): boolean {
    if ('within' in goal) return true;
    if ('outside' in goal) return budget.spend(20 + path.length) && !covers(goal.outside, path);
    const winner = budget.winner(goal.list, path);
    return 'winner' in goal ? winner === goal.winner : kindOf(winner) === goal.kind;
  }

  const narrow = (glob: string, [union, ...rest]: string[][], wanted: Goal[]): string | null =>
    union
      ? firstOf(union, (other) =>
          firstOf(intersect(glob, other, budget), (both) => narrow(both, rest, wanted)),
        )
      : search(glob, wanted, 0);

  function search(glob: string, wanted: Goal[], chosen: number): string | null {
    // A rule that beats the wanted one on the glob's own text beats it on each of its paths.
    if (!budget.spend(1) || !wanted.every((goal) => 'kind' in goal || holds(goal, glob))) return null;
    const unmet = wanted.find((goal) => 'kind' in goal && !holds(goal, glob));
    if (!unmet || !('kind' in unmet)) return fill(glob, wanted, chosen);

    // The wrong kind of rule covers the glob, but a stronger one of the right kind may win in part of it.
    const { list, kind } = unmet;
    const [toBeat, head] = [list.winner(glob)?.rank ?? Number.NEGATIVE_INFINITY, headOf(glob)];
    const others = wanted.filter((goal) => goal !== unmet);
    return firstOf(list.rules, (winner) =>
      budget.spend(2) &&
      winner.rank > toBeat &&
      kindOf(winner) === kind &&
      headsAgree(head, winner.pattern.head)
        ? narrow(glob, [globsOf(winner.pattern)], [...others, { list, winner }])
        : null,
    );
  }

  function fill(glob: string, wanted: Goal[], chosen: number): string | null {
    const isPossible = (each: string): boolean => isSendable(each.replaceAll('#', 'x'));
    const refine = (globs: string[]): string | null =>
      firstOf(globs, (each) => search(each, wanted, chosen + 1));
    const found = firstOf(FILLINGS, ([inner, final]) => {
      const path = glob.replace(/#$/, final).replaceAll('#', inner);
      return isSendable(path) && wanted.every((goal) => holds(goal, path)) ? path : null;
    });
    if (found !== null || !glob.includes('#')) return found;
    // Browsers rewrite `/../` or `{` in a path but not in a query, which any wildcard may start.
    if (!isPossible(glob))
      return firstOf(withQuery(glob), (each) => (isPossible(each) ? refine([each]) : null));
    // The file has a rule for each filling, so try every character in turn.
    if (chosen < MOST_CHARACTERS_CHOSEN)
      return refine(
        ['', ...CHARACTERS.map((char) => `${char}#`)].map((text) => glob.replace('#', () => text)),
      );
    budget.isComplete = false;
    return null;
  }

  function* withQuery(glob: string): Generator<string> {
    for (const { index } of (glob.split('?', 1)[0] as string).matchAll(/#/g)) {
      if (!budget.spend(glob.length)) return;
      yield `${glob.slice(0, index)}#?${glob.slice(index)}`;
    }
  }

  const unions = goals.flatMap((goal) =>
    'within' in goal ? [goal.within] : 'winner' in goal && goal.winner ? [globsOf(goal.winner.pattern)] : [],
  );
  const [first = [EVERY_PATH], ...rest] = unions;
  const all = reading.allowsRobotsTxt ? [...goals, { outside: '/robots.txt' }] : goals;
  return firstOf(first, (glob) => narrow(glob, rest, all));
}

/** A path that a pattern matches, or null if it can match none. */
export const exampleOf = (pattern: string, reading = READINGS.rfc9309): string | null =>
  findPath([{ within: globsOf(shapeOf(pattern, reading)) }], reading, new Budget(100_000));
