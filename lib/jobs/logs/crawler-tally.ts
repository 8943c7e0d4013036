import { clip } from '../../base/text/phrases.ts';
import { crawlerNamed, findInEitherTier } from '../../engine/crawlers/lookup.ts';
import { productOf } from '../../engine/crawlers/products.ts';
import type { KnownCrawler } from '../../engine/crawlers/types.ts';
import { type Reading, readingFor } from '../../engine/robots/readings.ts';
import { writtenDelay } from '../../engine/robots/structure.ts';
import type { Rule } from '../../engine/robots/types.ts';
import { robotsOf, type Snapshot } from '../../net/snapshot/snapshot.ts';
import { judgeUnder } from '../../net/snapshot/verdict.ts';
import { addressChecker, clientFinder, type Identity } from './addresses.ts';
import { Pace, type TopCounts } from './counters.ts';
import type { Ranges } from './ranges.ts';
import { detached, type LogEntry } from './reading/entry.ts';
import type { CrawlerLog, Traffic } from './report.ts';

const MOST_RULES = 200;
const MOST_VERDICTS = 1000;
const MOST_SAMPLES = 3;

/** Link previews and assistants may fetch from a person's own device, whose address is never shown. */
const SERVERS_ONLY: unknown[] = ['search', 'ai-training', 'ai-search', 'seo', 'ads', 'archive'];

export interface LogSubject {
  /** Today's file. Without it, nothing is judged. */
  robots: Snapshot | null;
  /** Earlier files, each in force from when it was fetched. */
  history?: Snapshot[];
  draft?: Snapshot | null;
  ranges?: Ranges;
  /** The user's own, in CIDR form. */
  proxies?: string[];
}

/** One line of a bot, with its fields read. */
export interface LoggedRequest {
  entry: LogEntry;
  path: string | null;
  time: number | null;
  status: number | null;
  bytes: number | null;
  amount: number;
}

const noTraffic = (): Traffic => ({ requests: 0, bytes: 0, disallowed: 0 });

function addTraffic(traffic: Traffic, requests: number, bytes: number, broken: Rule | null): void {
  traffic.requests += requests;
  traffic.bytes = (traffic.bytes ?? 0) + bytes;
  if (broken) traffic.disallowed += requests;
}

function addTo(counts: Record<string, number>, key: string | number, amount: number): void {
  counts[key] = (counts[key] ?? 0) + amount;
}

/** Adds up what one bot did. */
export class CrawlerTally {
  readonly crawler: KnownCrawler;
  private readonly log: CrawlerLog;
  private readonly reading: Reading;
  private readonly rules = new Map<string, CrawlerLog['rules'][number]>();
  private readonly clientOf: ReturnType<typeof clientFinder>;
  private readonly identify: ((entry: LogEntry) => Identity) | undefined;
  private readonly verdicts = new Map<string, Rule | null>();
  private readonly pace = new Pace();
  private isPaceKnown = true;

  /** `draftPaths` is shared by all bots, and so bounded for all. */
  constructor(
    token: string,
    private readonly subject: LogSubject,
    private readonly draftPaths: TopCounts,
  ) {
    this.crawler = crawlerNamed(token);
    this.reading = readingFor(this.crawler);
    const ranges = subject.ranges?.get(token);
    this.clientOf = clientFinder(subject.proxies);
    this.identify = ranges && addressChecker(ranges, this.clientOf);
    const file = subject.robots && robotsOf(subject.robots);
    const delay = file && writtenDelay(file, this.crawler);
    this.log = {
      token,
      purpose: findInEitherTier(token)?.purposes[0] ?? null,
      product: productOf(token)?.name ?? null,
      ...noTraffic(),
      requestsWithoutSize: 0,
      identity: { verified: noTraffic(), impostor: noTraffic(), unchecked: noTraffic() },
      hasRanges: ranges !== undefined,
      statuses: {},
      rules: [],
      robotsTxt: { requests: 0, statuses: {} },
      delay: delay?.seconds ? { seconds: delay.seconds, sooner: null } : null,
      draft: subject.draft ? { requests: 0, bytes: 0, urls: 0, opened: 0 } : null,
    };
  }

  /** `files` are those that the crawler may have held at the time. Returns false for an impostor's request. */
  add(
    { entry, path, time, amount, status: code, bytes: size }: LoggedRequest,
    files: readonly Snapshot[],
  ): boolean {
    const { log } = this;
    const bytes = size ?? 0;
    if (size === null) log.requestsWithoutSize += amount;
    const isRobotsTxt = path === '/robots.txt' || path?.startsWith('/robots.txt?');
    const url = isRobotsTxt ? null : path;
    const rule = url === null ? null : this.breach(url, files);
    const identity = this.identify?.(entry) ?? 'unchecked';
    addTraffic(log, amount, bytes, rule);
    addTraffic(log.identity[identity], amount, bytes, rule);
    if (identity === 'impostor') return false;

    const status = code ?? 'unknown';
    addTo(log.statuses, status, amount);
    if (isRobotsTxt) {
      log.robotsTxt.requests += amount;
      addTo(log.robotsTxt.statuses, status, amount);
    } else if (log.delay) {
      if (time === null || entry.count !== undefined) this.isPaceKnown = false;
      else this.pace.add(time);
    }
    if (rule)
      this.noteBreach(rule, amount, () =>
        [
          time && new Date(time).toISOString().replace('.000', ''),
          (identity === 'verified' || SERVERS_ONLY.includes(log.purpose)) &&
            this.clientOf(entry)?.address.toString(),
          clip(path ?? '', 200),
          status,
        ]
          .filter(Boolean)
          .join(' '),
      );
    if (url !== null && log.draft && this.subject.draft && this.subject.robots) {
      const [was, is] = [this.breach(url, [this.subject.robots]), this.breach(url, [this.subject.draft])];
      if (was && !is) log.draft.opened += amount;
      if (is && !was) {
        log.draft.requests += amount;
        log.draft.bytes = (log.draft.bytes ?? 0) + bytes;
        this.draftPaths.add(`${log.token}\n${path}`, 1);
      }
    }
    return true;
  }

  /** The rule that disallows a path, if every one of these files does. */
  private breach(path: string, files: readonly Snapshot[]): Rule | null {
    let first: Rule | null = null;
    for (const file of files) {
      const rule = this.disallowing(path, file);
      if (!rule) return null;
      first ??= rule;
    }
    return first;
  }

  /** A crawler comes back to the same URLs, so its first verdicts are kept. */
  private disallowing(path: string, file: Snapshot): Rule | null {
    const known = file === this.subject.robots ? this.verdicts.get(path) : undefined;
    if (known !== undefined) return known;
    const { rule } = judgeUnder(file, `http://site${path}`, this.crawler, this.reading);
    const found = rule?.kind === 'disallow' ? rule : null;
    if (file === this.subject.robots && this.verdicts.size < MOST_VERDICTS && path.length < 200)
      this.verdicts.set(detached(path), found);
    return found;
  }

  private noteBreach(rule: Rule, amount: number, sample: () => string): void {
    if (!this.rules.has(rule.pattern) && this.rules.size < MOST_RULES)
      this.rules.set(rule.pattern, { rule, requests: 0, samples: [] });
    const row = this.rules.get(rule.pattern);
    if (!row) return;
    row.requests += amount;
    if (row.samples.length < MOST_SAMPLES) row.samples.push(detached(sample()));
  }

  finish(draftUrls: number): CrawlerLog {
    const { delay, draft, identity, requests, requestsWithoutSize } = this.log;
    if (requestsWithoutSize === requests)
      for (const each of [this.log, draft ?? {}, ...Object.values(identity)])
        Object.assign(each, { bytes: null });
    return {
      ...this.log,
      rules: [...this.rules.values()].sort((a, b) => b.requests - a.requests),
      delay: delay && {
        ...delay,
        sooner: this.isPaceKnown && delay.seconds >= 1 ? this.pace.sooner(delay.seconds) : null,
      },
      draft: draft && { ...draft, urls: draftUrls },
    };
  }
}
