import { remember } from '../../base/text/remember.ts';
import type { CompiledRule, RuleList } from '../robots/structure.ts';

/** A step is about one comparison of a rule with a short path. Steps, unlike time, give the same result on every machine. */
const STEPS = 25_000_000;

/** Bounds the work of one question, and remembers whether its answer is a proof. */
export class Budget {
  /** False once any part of the search has been left out. */
  isComplete = true;

  private readonly wildcardShare = remember(
    ({ rules }: RuleList) => rules.filter(({ pattern }) => pattern.hasWildcard).length / (rules.length || 1),
  );

  constructor(private steps = STEPS) {}

  /** False if the work may not be done. */
  spend(steps: number): boolean {
    this.steps -= steps;
    if (this.steps < 0) this.isComplete = false;
    return this.steps >= 0;
  }

  /** Runs a lookup in a list, and pays for the rules that it tried. */
  lookUp<Result>(list: RuleList, path: string, lookup: () => Result): Result {
    const before = list.rulesTried;
    const result = lookup();
    // A rule without a wildcard is mostly settled by a character or two, but one with may walk the path.
    const each = 0.5 + path.length / 18 + this.wildcardShare(list) * (4 + path.length / 1.5);
    this.spend(10 + path.length + (list.rulesTried - before) * each);
    return result;
  }

  winner(list: RuleList, path: string): CompiledRule | null {
    return this.lookUp(list, path, () => list.winner(path));
  }
}
