import type { Directive } from '../directives.ts';
import type { Matching } from '../readings.ts';
import { Pattern } from './pattern.ts';
import { RuleIndex } from './rule-index.ts';

export interface CompiledRule {
  readonly directive: Directive;
  readonly pattern: Pattern;
  /** The higher rank wins: by length, then by the tie rule, then the first line. */
  readonly rank: number;
}

// An index repays its cost only for a group that is both large and asked often.
const INDEX_FROM_RULES = 24;
const INDEX_FROM_LOOKUPS = 100;

const LINE_SPAN = 2 ** 20;

export function compileRules(directives: readonly Directive[], matching: Matching): CompiledRule[] {
  const rules: CompiledRule[] = [];
  const add = (directive: Directive, written: string): void => {
    const pattern = new Pattern(written, matching.encoding);
    const strength = pattern.length * 2 + (directive.key === matching.tie ? 1 : 0);
    rules.push({ directive, pattern, rank: strength * LINE_SPAN - directive.line });
  };
  for (const directive of directives) {
    const { key, value } = directive;
    add(directive, value);
    if (matching.indexPages && key === 'allow') {
      const slash = value.lastIndexOf('/');
      if (value.startsWith('/index.htm', slash)) add(directive, `${value.slice(0, slash)}/$`);
    }
  }
  return rules;
}

let listsMade = 0;

/** The rules of one or more groups, shared by every crawler that those groups apply to. */
export class RuleList {
  readonly id = listsMade++;
  /** How many rules its lookups have looked at, which lets a caller bound its work. */
  rulesTried = 0;
  private index: RuleIndex<CompiledRule> | null = null;
  private lookups = 0;
  // Many crawlers ask about one path in a row.
  private lastPath: string | null = null;
  private lastWinner: CompiledRule | null = null;

  constructor(readonly rules: readonly CompiledRule[]) {}

  /** Takes the path as `encodePath` gives it. */
  winner(path: string): CompiledRule | null {
    if (path === this.lastPath) return this.lastWinner;
    let winner: CompiledRule | null = null;
    for (const rules of this.candidates(path)) {
      this.rulesTried += rules.length;
      for (const rule of rules) {
        if ((winner === null || rule.rank > winner.rank) && rule.pattern.matches(path)) winner = rule;
      }
    }
    this.lastPath = path;
    this.lastWinner = winner;
    return winner;
  }

  /** Every rule that matches, the winner first. */
  matching(path: string): CompiledRule[] {
    const candidates = this.candidates(path).flat();
    this.rulesTried += candidates.length;
    return candidates.filter((rule) => rule.pattern.matches(path)).sort((a, b) => b.rank - a.rank);
  }

  private candidates(path: string): (readonly CompiledRule[])[] {
    if (++this.lookups === INDEX_FROM_LOOKUPS && this.rules.length >= INDEX_FROM_RULES) {
      this.index = new RuleIndex(this.rules, (rule) => rule.pattern.literals());
    }
    return this.index ? this.index.candidates(path) : [this.rules];
  }
}
