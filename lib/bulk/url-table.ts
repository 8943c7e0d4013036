import type { KnownCrawler } from '../crawlers/types.ts';
import type { Outcome, ReadingName, Verdict } from '../robots/types.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';
import { judge, profileOf } from '../snapshot/verdict.ts';
import { originOf } from '../url/parse.ts';

export const MOST_URLS = 1_000_000;
export const MOST_ORIGINS = 200;

const PROGRESS_EVERY = 5000;

export interface TableRequest {
  urls: string[];
  /** By origin. */
  snapshots: Map<string, Snapshot>;
  crawlers: KnownCrawler[];
  reading: ReadingName | null;
}

/** One reason for verdicts: a rule of one file, or the lack of one. */
export interface Decision extends Pick<Verdict, 'outcome' | 'reason' | 'rule'> {
  origin: string;
  /** The URLs that it decides, for at least one crawler. */
  hits: number;
}

export interface UrlTable {
  decisions: Decision[];
  /** Row by row, an index into `decisions` for each crawler. */
  cells: Uint32Array;
  /** Row numbers in the order of their URLs. */
  alphabetical: Uint32Array;
}

export function buildUrlTable(
  { urls, snapshots, crawlers, reading }: TableRequest,
  onProgress: (done: number) => void,
): UrlTable {
  const decisions: Decision[] = [];
  const lastRowOf: number[] = [];
  const siteOf = (snapshot: Snapshot) => {
    const profiles = crawlers.map((crawler) => profileOf(snapshot, crawler, reading));
    return {
      snapshot,
      known: new Map<number | string, number>(),
      twins: profiles.map((each) => profiles.indexOf(each)),
    };
  };
  const sites = new Map([...snapshots].map(([origin, snapshot]) => [origin, siteOf(snapshot)]));
  const cells = new Uint32Array(urls.length * crawlers.length);
  // One site after another, because only a few files stay parsed.
  const rowsBySite = new Map([...snapshots.keys()].map((origin) => [origin, [] as number[]]));
  for (const [row, url] of urls.entries()) rowsBySite.get(originOf(url))?.push(row);
  [...rowsBySite.values()].flat().forEach((row, done) => {
    if (done % PROGRESS_EVERY === 0) onProgress(done);
    const url = urls[row] as string;
    const origin = originOf(url);
    const { snapshot, known, twins } = sites.get(origin) as ReturnType<typeof siteOf>;
    const start = row * crawlers.length;
    crawlers.forEach((crawler, column) => {
      if (twins[column] !== column) {
        cells[start + column] = cells[start + (twins[column] as number)] as number;
        return;
      }
      const { outcome, reason, rule } = judge(snapshot, url, crawler, reading);
      const key = rule?.line ?? outcome + reason;
      let index = known.get(key);
      if (index === undefined) {
        index = decisions.push({ origin, outcome, reason, rule, hits: 0 }) - 1;
        known.set(key, index);
      }
      if (lastRowOf[index] !== row) (decisions[index] as Decision).hits++;
      lastRowOf[index] = row;
      cells[start + column] = index;
    });
  });
  const alphabetical = Uint32Array.from(urls.keys()).sort((a, b) =>
    (urls[a] as string) < (urls[b] as string) ? -1 : 1,
  );
  return { decisions, cells, alphabetical };
}

export type UrlResults = TableRequest & UrlTable;

export const decisionAt = (
  { decisions, cells, crawlers }: UrlResults,
  row: number,
  column: number,
): Decision => decisions[cells[row * crawlers.length + column] as number] as Decision;

export interface TableView {
  text: string;
  /** Keeps the rows that have this outcome for some crawler, or for `allowed` for all. */
  outcome: Outcome | null;
  decision: Decision | null;
  /** A crawler's column, blocked first; null is the order of loading. */
  sort: { by: 'url' | number; reversed: boolean } | null;
}

const RANKS: Record<Outcome, number> = { disallowed: 0, unconfirmed: 1, allowed: 2 };

/** The row numbers to show, in order. Linear, so that it keeps up with typing. */
export function rowsInView(results: UrlResults, { text, outcome, decision, sort }: TableView): number[] {
  const { urls, crawlers, alphabetical } = results;
  const has = (row: number, test: (each: Decision) => boolean): boolean =>
    crawlers.some((_, column) => test(decisionAt(results, row, column)));
  const buckets: number[][] = [[], [], []];
  for (const row of sort?.by === 'url' ? alphabetical : urls.keys()) {
    if (text && !urls[row]?.includes(text)) continue;
    if (decision && !has(row, (each) => each === decision)) continue;
    if (
      outcome === 'allowed'
        ? has(row, (each) => each.outcome !== outcome)
        : outcome && !has(row, (each) => each.outcome === outcome)
    )
      continue;
    buckets[typeof sort?.by === 'number' ? RANKS[decisionAt(results, row, sort.by).outcome] : 0]?.push(row);
  }
  const rows = ([] as number[]).concat(...buckets);
  return sort?.reversed ? rows.reverse() : rows;
}
