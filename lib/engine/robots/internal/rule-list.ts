import type { Directive } from '../directives.ts';
import type { Matching } from '../readings.ts';
import { isPlain } from './escapes.ts';
import { Pattern } from './pattern.ts';
import { RuleIndex } from './rule-index.ts';

const LINE_SPAN = 2 ** 20;
const ANY = -1;

const isAlphanumeric = (code: number): boolean =>
  (code >= 48 && code <= 57) || ((code | 32) >= 97 && (code | 32) <= 122);

/** Most rules fail at their first letter, so the pattern is compiled only once it is needed. */
export class CompiledRule {
  /** The character that a matching path has after its first `/`, or `ANY`. */
  readonly #initial: number;
  readonly #written: string;
  readonly #matching: Matching;
  #compiled: Pattern | null = null;
  #rank = 0;

  constructor(
    readonly directive: Directive,
    written: string,
    matching: Matching,
  ) {
    this.#written = written;
    this.#matching = matching;
    const code = written.length > 1 && written[0] === '/' ? written.charCodeAt(1) : ANY;
    this.#initial = isAlphanumeric(code) ? code : ANY;
  }

  get pattern(): Pattern {
    this.#compiled ??= new Pattern(this.#written, this.#matching.encoding);
    return this.#compiled;
  }

  /** The higher rank wins: by length, then by the tie rule, then the first line. */
  get rank(): number {
    const { directive } = this;
    this.#rank ||=
      (this.pattern.length * 2 + (directive.key === this.#matching.tie ? 1 : 0)) * LINE_SPAN - directive.line;
    return this.#rank;
  }

  mayMatch(initial: number): boolean {
    return this.#initial === initial || this.#initial === ANY;
  }
}

// An index repays its cost only for a group that is both large and asked often.
const INDEX_FROM_RULES = 24;
const INDEX_FROM_LOOKUPS = 100;
const PASSING_LOOKUPS = 3;

export function compileRules(directives: readonly Directive[], matching: Matching): CompiledRule[] {
  const rules: CompiledRule[] = [];
  for (const directive of directives) {
    const { key, value } = directive;
    rules.push(new CompiledRule(directive, value, matching));
    if (matching.indexPages && key === 'allow') {
      const slash = value.lastIndexOf('/');
      if (value.startsWith('/index.htm', slash))
        rules.push(new CompiledRule(directive, `${value.slice(0, slash)}/$`, matching));
    }
  }
  return rules;
}

/** Whether `compileRules` gives the same for both, as it does for most files. */
export const compileAlike = (directives: readonly Directive[], a: Matching, b: Matching): boolean =>
  a.tie === b.tie &&
  directives.every(({ key, value }) => isPlain(value) && !(key === 'allow' && value.includes('/index.htm')));

function bestOf(
  rules: readonly CompiledRule[],
  path: string,
  best: CompiledRule | null,
): CompiledRule | null {
  const initial = path.length > 1 ? path.charCodeAt(1) : ANY;
  let winner = best;
  for (const rule of rules)
    if (rule.mayMatch(initial) && (winner === null || rule.rank > winner.rank) && rule.pattern.matches(path))
      winner = rule;
  return winner;
}

let listsMade = 0;

/** The rules of one or more groups, shared by every crawler that those groups apply to. */
export class RuleList {
  readonly id = listsMade++;
  /** How many rules its lookups have looked at, which lets a caller bound its work. */
  rulesTried = 0;
  #index: RuleIndex<CompiledRule> | null = null;
  #lookups = 0;
  // Many crawlers ask about one path in a row.
  #lastPath: string | null = null;
  #lastWinner: CompiledRule | null = null;

  #rules: readonly CompiledRule[] | null = null;
  #passingLookups = 0;
  #passingPath: string | null = null;
  #passingWinner: Directive | undefined;

  constructor(private readonly compile: () => readonly CompiledRule[]) {}

  get rules(): readonly CompiledRule[] {
    this.#rules ??= this.compile();
    return this.#rules;
  }

  /** Like `winner`. Most files are asked about a URL or two, so the first few answers keep nothing compiled. */
  deciding(path: string): Directive | undefined {
    if (this.#rules || (path !== this.#passingPath && ++this.#passingLookups > PASSING_LOOKUPS))
      return this.winner(path)?.directive;
    if (path !== this.#passingPath) this.#passingWinner = bestOf(this.compile(), path, null)?.directive;
    this.#passingPath = path;
    return this.#passingWinner;
  }

  /** Takes the path as `encodePath` gives it. */
  winner(path: string): CompiledRule | null {
    if (path === this.#lastPath) return this.#lastWinner;
    let winner: CompiledRule | null = null;
    if (++this.#lookups < INDEX_FROM_LOOKUPS || this.rules.length < INDEX_FROM_RULES) {
      this.rulesTried += this.rules.length;
      winner = bestOf(this.rules, path, null);
    } else
      for (const rules of this.#candidates(path)) {
        this.rulesTried += rules.length;
        winner = bestOf(rules, path, winner);
      }
    this.#lastPath = path;
    this.#lastWinner = winner;
    return winner;
  }

  /** Every rule that matches, the winner first. */
  matching(path: string): CompiledRule[] {
    const candidates = this.#candidates(path).flat();
    this.rulesTried += candidates.length;
    return candidates.filter((rule) => rule.pattern.matches(path)).sort((a, b) => b.rank - a.rank);
  }

  #candidates(path: string): (readonly CompiledRule[])[] {
    if (!this.#index && ++this.#lookups >= INDEX_FROM_LOOKUPS && this.rules.length >= INDEX_FROM_RULES)
      this.#index = new RuleIndex(this.rules, (rule) => rule.pattern.literals());
    return this.#index ? this.#index.candidates(path) : [this.rules];
  }
}
