import { evaluateUnder } from '../robots/evaluate.ts';
import { parsed, type Robots } from '../robots/parse.ts';
import { readingFor } from '../robots/readings.ts';
import type { CompiledRule, Rulebook, RuleList } from '../robots/structure.ts';
import { crawlerRules, rulebookOf } from '../robots/structure.ts';
import type { Crawler, ReadingName, Rule, Verdict } from '../robots/types.ts';
import { Budget } from './budget.ts';
import { findPath, type Goal, kindOf } from './find-path.ts';
import { globsOf, headsAgree } from './globs.ts';

/** A set of URLs whose verdict differs, with the rule that decides on each side. */
export interface Change {
  /** A path of that set. */
  example: string;
  before: Verdict;
  after: Verdict;
}

export interface Comparison {
  /** With no changes, this proves that no URL's verdict differs. False if the budget ran out. */
  complete: boolean;
  changes: Change[];
}

type Winner = CompiledRule | null;

interface Rival {
  rule: CompiledRule;
  rank: number;
  head: string;
  length: number;
}

const isSame = ({ directive: a }: CompiledRule, { directive: b }: CompiledRule): boolean =>
  a.value === b.value && a.key === b.key;

/** At least the rules of each list that the other lacks. */
function changedRules(
  a: readonly CompiledRule[],
  b: readonly CompiledRule[],
): [CompiledRule[], CompiledRule[]] {
  const shorter = Math.min(a.length, b.length);
  let [head, tail] = [0, 0];
  while (head < shorter && isSame(a[head] as CompiledRule, b[head] as CompiledRule)) head++;
  while (tail < shorter - head && isSame(a.at(-1 - tail) as CompiledRule, b.at(-1 - tail) as CompiledRule))
    tail++;
  const [old, now] = [a.slice(head, a.length - tail), b.slice(head, b.length - tail)];
  const without = (rules: CompiledRule[], others: CompiledRule[]): CompiledRule[] => {
    const spell = ({ directive }: CompiledRule): string => directive.key + directive.value;
    const present = new Set(others.map(spell));
    return rules.filter((rule) => !present.has(spell(rule)));
  };
  return [without(old, now), without(now, old)];
}

/** What the search reads of a rule, as plain fields, since it reads them once for every changed rule. */
const asRival = (rule: CompiledRule): Rival => ({
  rule,
  rank: rule.rank,
  head: rule.pattern.head,
  length: rule.pattern.length,
});

/** Pairs of opposite rules that may win on one path, one in each list. One of the two must have changed. */
function* rivals(before: RuleList, after: RuleList, budget: Budget): Generator<[Winner, Winner]> {
  if (before === after || !budget.spend(2 * (before.rules.length + after.rules.length))) return;
  const [removed, added] = changedRules(before.rules, after.rules);
  const isChanged = new Set([...removed, ...added]);
  for (const [changed, own, other] of [
    [added, after, before],
    [removed, before, after],
  ] as const) {
    const opposites: Partial<Record<Rule['kind'], Rival[]>> = {};
    for (const rule of changed) {
      if (!budget.spend(40)) return;
      const kind = kindOf(rule);
      const globs = globsOf(rule.pattern).filter((glob) => budget.winner(own, glob) === rule);
      if (globs.length === 0) continue;
      // A rival must be as strong as whatever covers this rule's paths in its list. If both lists have it, it must lose here.
      const weakest = Math.min(
        ...globs.map((glob) => budget.winner(other, glob)?.rank ?? Number.NEGATIVE_INFINITY),
      );
      opposites[kind] ??= other.rules.filter((each) => kindOf(each) !== kind).map(asRival);
      budget.spend(2 * opposites[kind].length);
      const { head, length } = rule.pattern;
      const candidates = opposites[kind]
        .filter(
          (rival) =>
            rival.rank >= weakest &&
            headsAgree(rival.head, head) &&
            (rival.length <= length || isChanged.has(rival.rule)),
        )
        .map((rival) => rival.rule);
      for (const rival of kind === 'disallow' ? [null, ...candidates] : candidates) {
        if (!budget.spend(100)) return;
        yield own === after ? [rival, rule] : [rule, rival];
      }
    }
  }
}

const lineOf = (rule: Winner): number => rule?.directive.line ?? 0;
const allowsIn = (list: RuleList): Winner[] => [
  null,
  ...list.rules.filter((rule) => kindOf(rule) === 'allow'),
];

/** Each way in which a verdict may differ: the two deciding lines, and the goals that a path must meet for it. */
function* possibleChanges(
  before: Rulebook,
  after: Rulebook,
  budget: Budget,
): Generator<[number, number, Goal[]]> {
  if (before.isUnconfirmed || after.isUnconfirmed) {
    // Then every path changes, whichever rule decides it on the other side.
    const { own, star, isUnconfirmed } = before.isUnconfirmed ? after : before;
    if (isUnconfirmed) return;
    for (const winner of [null, ...own.rules])
      yield [
        0,
        lineOf(winner),
        [
          { list: own, winner },
          ...(kindOf(winner) === 'allow' ? [{ list: star, kind: 'allow' as const }] : []),
        ],
      ];
    for (const winner of star.rules)
      if (kindOf(winner) === 'disallow')
        yield [
          0,
          lineOf(winner),
          [
            { list: star, winner },
            { list: own, kind: 'allow' },
          ],
        ];
    return;
  }
  for (const layer of ['own', 'star'] as const) {
    for (const [was, is] of rivals(before[layer], after[layer], budget)) {
      const goals: Goal[] = [
        { list: before[layer], winner: was },
        { list: after[layer], winner: is },
      ];
      const [open, shut] = kindOf(was) === 'allow' ? [before, after] : [after, before];
      if (layer === 'own') yield [lineOf(was), lineOf(is), [...goals, { list: open.star, kind: 'allow' }]];
      // Where `*` allows a path, the verdict names the crawler's own rule.
      else
        for (const winner of allowsIn(open.own))
          yield [
            lineOf(open === before ? winner : was),
            lineOf(open === before ? is : winner),
            [...goals, { list: open.own, winner }, { list: shut.own, kind: 'allow' }],
          ];
    }
  }
}

/** One path that flips for each pair of deciding rules. */
export function flippingPaths(before: Rulebook, after: Rulebook, budget: Budget): string[] {
  const paths = new Map<string, string>();
  for (const [was, is, goals] of possibleChanges(before, after, budget)) {
    if (!budget.spend(350)) break;
    const pair = `${was} ${is}`;
    const path = paths.has(pair) ? null : findPath(goals, before.reading, budget);
    if (path === null) continue;
    paths.set(pair, path);
    // Callers go on to judge and describe each one.
    budget.spend(2000 + 20 * path.length);
  }
  return [...paths.values()];
}

interface Remembered {
  complete: boolean;
  paths: string[];
  /** By the groups and delays that the verdicts name. */
  changes: Map<string, Change[]>;
}

// Callers ask for many crawlers in a row, and most of those share a group.
const remembered = new WeakMap<Robots, Map<string, Remembered>>();

function search(old: Rulebook, now: Rulebook, after: Robots): Remembered {
  const key = `${old.key} ${now.key}`;
  const known = remembered.get(after) ?? new Map<string, Remembered>();
  const budget = new Budget();
  const found = known.get(key) ?? {
    paths: flippingPaths(old, now, budget),
    complete: budget.isComplete,
    changes: new Map(),
  };
  // One file may be compared with any number of others.
  if (known.size >= 100) known.clear();
  remembered.set(after, known.set(key, found));
  return found;
}

/** Every way in which two files treat a crawler differently, over all URLs. */
export function compare(
  before: Robots,
  after: Robots,
  crawler: string | Crawler,
  reading?: ReadingName,
): Comparison {
  const under = readingFor(crawler, reading);
  const { complete, paths, changes } = search(
    rulebookOf(parsed(before), crawler, under),
    rulebookOf(parsed(after), crawler, under),
    after,
  );
  if (paths.length === 0) return { complete, changes: [] };
  const changeAt = (example: string): Change => {
    const url = `http://site${example}`;
    return {
      example,
      before: evaluateUnder(before, url, crawler, under),
      after: evaluateUnder(after, url, crawler, under),
    };
  };
  const key = JSON.stringify([
    changeAt('/'),
    [before, after].map((robots) => crawlerRules(robots, crawler, under)?.applied),
  ]);
  if (!changes.has(key)) changes.set(key, paths.map(changeAt));
  return { complete, changes: [...(changes.get(key) ?? [])] };
}
