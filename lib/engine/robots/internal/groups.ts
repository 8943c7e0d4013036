import { type Directive, isRule, type Key } from '../directives.ts';
import type { Matching, Reading } from '../readings.ts';
import { compileAlike, compileRules, RuleList } from './rule-list.ts';

export class Group {
  agents: Agent[] = [];
  /** An empty Allow or Disallow ends the run of User-agent lines, but is no rule. */
  rules: Directive[] = [];
  lastLine = 0;
  #compiled: [Matching, RuleList][] = [];

  ruleList(matching: Matching): RuleList {
    for (const entry of this.#compiled) if (entry[0] === matching) return entry[1];
    // Readings that share a list also share its index and its last answer.
    const alike = this.#compiled.find(([other]) => compileAlike(this.rules, other, matching));
    const list = alike?.[1] ?? new RuleList(() => compileRules(this.rules, matching));
    this.#compiled.push([matching, list]);
    return list;
  }
}

/** One User-agent line. */
export interface Agent {
  readonly line: number;
  readonly value: string;
  /** The value in lower case. */
  readonly name: string;
  readonly isStar: boolean;
  readonly group: Group;
}

const isStar = (name: string): boolean =>
  name[0] === '*' && (name.length === 1 || name[1] === ' ' || name[1] === '\t');

const isLetterLike = (code: number): boolean => (code >= 97 && code <= 122) || code === 95 || code === 45;

const isTokenChar = (code: number): boolean => isLetterLike(code) || (code >= 48 && code <= 57);

function leading(name: string, accepts: (code: number) => boolean): string {
  let end = 0;
  while (end < name.length && accepts(name.charCodeAt(end))) end++;
  return name.slice(0, end);
}

/** Most groups have one name and one rule, and a first `push` reserves room for seventeen. */
function withOneMore<Item>(list: Item[], item: Item): Item[] {
  if (list.length === 0) return [item];
  list.push(item);
  return list;
}

const WORD = /^[\w-]+$/;

const NOBODY: readonly Agent[] = [];

/** A file's groups under one syntax (RFC 9309 §2.1), and the ways to look them up. */
export class Groups {
  readonly all: Group[] = [];
  readonly agents: Agent[] = [];
  readonly stars: Agent[] = [];
  #byWord?: Map<string, Agent[]>;
  #byLetters?: Map<string, Agent[]>;
  readonly #runs = new Map<Key, Map<number, Directive[]>>();

  constructor(readonly directives: readonly Directive[]) {
    let group: Group | undefined;
    let takesAgents = false;
    for (const directive of directives) {
      const { key, line, value } = directive;
      if (key === 'user-agent') {
        if (!group || !takesAgents) {
          group = new Group();
          this.all.push(group);
          takesAgents = true;
        }
        const agent = { line, value, name: value.toLowerCase(), isStar: isStar(value), group };
        group.agents = withOneMore(group.agents, agent);
        this.agents.push(agent);
        if (agent.isStar) this.stars.push(agent);
      } else if (group && isRule(directive)) {
        takesAgents = false;
        if (value) group.rules = withOneMore(group.rules, directive);
      }
      if (group && key !== 'sitemap') group.lastLine = line;
    }
  }

  /** The User-agent lines that name a token, in any case. */
  naming(name: string, naming: Reading['naming'] = 'whole-token'): readonly Agent[] {
    const token = name.toLowerCase();
    if (this.agents.length === this.stars.length || token === '') return NOBODY;
    if (naming === 'letters-only') {
      this.#byLetters ??= this.#fileBy(isLetterLike);
      return this.#byLetters.get(token) ?? NOBODY;
    }
    this.#byWord ??= this.#fileBy(isTokenChar);
    if (WORD.test(token)) return this.#byWord.get(token) ?? NOBODY;
    const agents = this.#byWord.get(leading(token, isTokenChar)) ?? NOBODY;
    return agents.filter(({ name }) => name.startsWith(token) && !isTokenChar(name.charCodeAt(token.length)));
  }

  /** The User-agent lines whose value is the longest prefix of a lower-case token. */
  namingPrefixOf(token: string): readonly Agent[] {
    const prefixes = this.agents.filter(({ name }) => name && !isStar(name) && token.startsWith(name));
    const longest = prefixes.reduce((most, { name }) => Math.max(most, name.length), 0);
    return prefixes.filter(({ name }) => name.length === longest);
  }

  /**
   * The lines with this key that belong to these agents, a list for each run of User-agent lines.
   * Such a line belongs to the nearest run above it, and for this purpose ends the run.
   */
  records(key: Key, agents: readonly Agent[]): Directive[][] {
    let byAgentLine = this.#runs.get(key);
    if (!byAgentLine) {
      byAgentLine = this.#findRuns(key);
      this.#runs.set(key, byAgentLine);
    }
    const lists: Directive[][] = [];
    if (byAgentLine.size === 0) return lists;
    for (const { line } of agents) {
      const list = byAgentLine.get(line);
      if (list?.length && list !== lists.at(-1)) lists.push(list);
    }
    return lists;
  }

  #findRuns(key: Key): Map<number, Directive[]> {
    const byAgentLine = new Map<number, Directive[]>();
    if (!this.directives.some((directive) => directive.key === key)) return byAgentLine;
    let list: Directive[] = [];
    let ended = true;
    for (const directive of this.directives) {
      if (directive.key === 'user-agent') {
        if (ended) list = [];
        ended = false;
        byAgentLine.set(directive.line, list);
      } else if (directive.key === key) {
        list.push(directive);
        ended = true;
      } else if (isRule(directive)) ended = true;
    }
    return byAgentLine;
  }

  #fileBy(accepts: (code: number) => boolean): Map<string, Agent[]> {
    const filed = new Map<string, Agent[]>();
    for (const agent of this.agents) {
      const word = leading(agent.name, accepts);
      const others = filed.get(word);
      if (others) others.push(agent);
      else filed.set(word, [agent]);
    }
    return filed;
  }
}
