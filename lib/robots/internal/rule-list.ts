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

/** The rules of one group, compiled once and shared by every crawler that the group names. */
export class RuleList {
  readonly rules: CompiledRule[] = [];
  private index: RuleIndex<CompiledRule> | null = null;
  private lookups = 0;
  // Many crawlers ask about one path in a row.
  private lastPath: string | null = null;
  private lastWinner: CompiledRule | null = null;

  constructor(directives: readonly Directive[], matching: Matching) {
    const add = (directive: Directive, written: string): void => {
      const pattern = new Pattern(written, matching.encoding);
      const strength = pattern.length * 2 + (directive.key === matching.tie ? 1 : 0);
      this.rules.push({ directive, pattern, rank: strength * LINE_SPAN - directive.line });
    };
    for (const directive of directives) {
      const { key, value } = directive;
      add(directive, value);
      if (matching.indexPages && key === 'allow') {
        const slash = value.lastIndexOf('/');
        if (value.startsWith('/index.htm', slash)) add(directive, `${value.slice(0, slash)}/$`);
      }
    }
  }

  /** Takes the path as `encodePath` gives it. */
  winner(path: string): CompiledRule | null {
    if (path === this.lastPath) return this.lastWinner;
    if (++this.lookups === INDEX_FROM_LOOKUPS && this.rules.length >= INDEX_FROM_RULES) {
      this.index = new RuleIndex(this.rules, (rule) => rule.pattern.literals());
    }
    let winner: CompiledRule | null = null;
    if (this.index) for (const rules of this.index.candidates(path)) winner = best(rules, path, winner);
    else winner = best(this.rules, path, null);
    this.lastPath = path;
    this.lastWinner = winner;
    return winner;
  }

  matching(path: string): CompiledRule[] {
    const candidates = this.index ? this.index.candidates(path).flat() : this.rules;
    return candidates.filter((rule) => rule.pattern.matches(path));
  }
}

function best(rules: CompiledRule[], path: string, soFar: CompiledRule | null): CompiledRule | null {
  let winner = soFar;
  for (const rule of rules) {
    if ((winner === null || rule.rank > winner.rank) && rule.pattern.matches(path)) winner = rule;
  }
  return winner;
}
