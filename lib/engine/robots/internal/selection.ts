import { escapeRawBytes } from '../../../base/text/encoding.ts';
import { type Directive, type Key, secondsOf } from '../directives.ts';
import type { Reading } from '../readings.ts';
import type { AppliedGroup, Crawler } from '../types.ts';
import type { Agent, Group, Groups } from './groups.ts';
import { productToken } from './product-token.ts';
import { RuleList } from './rule-list.ts';

export interface CrawlDelay {
  readonly seconds: number;
  readonly line: number;
}

/** The merged groups that apply to a crawler. */
export class Selection {
  readonly applied: AppliedGroup;
  readonly groups: Group[] = [];
  readonly rules: RuleList;
  readonly delay: CrawlDelay | null = null;

  constructor(
    private readonly file: Groups,
    readonly agents: readonly Agent[],
    via: AppliedGroup['via'],
    rulesOf: (groups: Group[]) => RuleList,
  ) {
    const { value, line } = agents[0] as Agent;
    this.applied = { agent: via === 'star' ? '*' : escapeRawBytes(value), line, via };
    for (const { group } of agents) if (group !== this.groups.at(-1)) this.groups.push(group);
    this.rules = rulesOf(this.groups);
    for (const run of file.records('crawl-delay', agents)) this.delay = longer(this.delay, longestIn(run));
  }

  /** The Allow and Disallow lines, in the file's order. */
  get directives(): Directive[] {
    return this.groups.flatMap(({ rules }) => rules);
  }

  /** The lines with another key, such as Content-Signal, that these groups hold. */
  records(key: Key): Directive[] {
    return this.file.records(key, this.agents).flat();
  }
}

const longer = (a: CrawlDelay | null, b: CrawlDelay | null): CrawlDelay | null =>
  b && (!a || b.seconds > a.seconds) ? b : a;

// Thousands of crawlers may share one run of thousands of lines.
const longestByRun = new WeakMap<Directive[], CrawlDelay | null>();

function longestIn(run: Directive[]): CrawlDelay | null {
  let longest = longestByRun.get(run);
  if (longest !== undefined) return longest;
  longest = null;
  for (const { value, line } of run) {
    const seconds = secondsOf(value);
    if (seconds !== null) longest = longer(longest, { seconds, line });
  }
  if (run.length > 8) longestByRun.set(run, longest);
  return longest;
}

const MOST_REMEMBERED = 1000;

/** Chooses each crawler's groups (RFC 9309 §2.2.1) under one reading, and remembers the choice. */
export class Selector {
  readonly #chosen = new Map<string | Crawler, Selection | null>();
  #lastCrawler: string | Crawler | null = null;
  #lastSelection: Selection | null = null;
  #starSelection?: Selection | null;
  #merged?: Map<string, RuleList>;

  constructor(
    readonly file: Groups,
    readonly reading: Reading,
  ) {}

  get star(): Selection | null {
    if (this.#starSelection === undefined) this.#starSelection = this.#selection(this.file.stars, 'star');
    return this.#starSelection;
  }

  select(crawler: string | Crawler): Selection | null {
    const fallsToStar = typeof crawler === 'string' || crawler.obeysStar !== false;
    if (this.file.agents.length === this.file.stars.length) return fallsToStar ? this.star : null;
    if (crawler !== this.#lastCrawler) {
      this.#lastSelection = this.#remembered(crawler) ?? (fallsToStar ? this.star : null);
      this.#lastCrawler = crawler;
    }
    return this.#lastSelection;
  }

  #remembered(crawler: string | Crawler): Selection | null {
    // Most names are not in the file, and finding that out costs less than remembering it.
    if (typeof crawler === 'string' && this.reading.naming !== 'token-or-prefix') {
      if (this.file.naming(productToken(crawler), this.reading.naming).length === 0) return null;
    }
    let selection = this.#chosen.get(crawler);
    if (selection === undefined) {
      selection = this.#named(crawler);
      if (this.#chosen.size >= MOST_REMEMBERED) this.#chosen.clear();
      this.#chosen.set(crawler, selection);
    }
    return selection;
  }

  #named(crawler: string | Crawler): Selection | null {
    const { file } = this;
    const { naming } = this.reading;
    const token = productToken(typeof crawler === 'string' ? crawler : crawler.token);
    const aliases = typeof crawler === 'string' ? undefined : crawler.aliases;
    const agents = aliases
      ? [token, ...aliases].flatMap((name) => file.naming(name, naming)).sort((a, b) => a.line - b.line)
      : file.naming(token, naming);
    let selection = this.#selection(agents, 'name');
    if (typeof crawler !== 'string') {
      for (const fallback of crawler.fallbackTokens ?? []) {
        selection ??= this.#selection(file.naming(fallback, naming), 'fallback');
      }
    }
    if (naming === 'token-or-prefix') selection ??= this.#selection(file.namingPrefixOf(token), 'prefix');
    return selection;
  }

  #selection(agents: readonly Agent[], via: AppliedGroup['via']): Selection | null {
    return agents.length > 0
      ? new Selection(this.file, agents, via, (groups) => this.#rulesOf(groups))
      : null;
  }

  #rulesOf(groups: Group[]): RuleList {
    const { matching } = this.reading;
    if (groups.length === 1) return (groups[0] as Group).ruleList(matching);
    const key = groups.map(({ lastLine }) => lastLine).join();
    this.#merged ??= new Map();
    const list =
      this.#merged.get(key) ?? new RuleList(() => groups.flatMap((group) => group.ruleList(matching).rules));
    this.#merged.set(key, list);
    return list;
  }
}
