import { type ReadonlySignal, signal } from '@preact/signals';
import pMap from 'p-map';
import { chunksOfBlob } from '../base/text/chunks.ts';
import { messageOf } from '../base/text/phrases.ts';
import { NO_OTHER_FILE, readUrlFile } from '../jobs/inputs/url-file.ts';
import { type AddedUrls, gatherUrls } from '../jobs/inputs/url-set.ts';
import { refusingLogs } from '../jobs/logs/reading/lines.ts';
import type { Policy } from '../jobs/policy/policy.ts';
import { watchOf } from '../jobs/sites/history.ts';
import type { Watch } from '../jobs/sites/records.ts';
import { addSites, recordCheck, watchSite } from '../jobs/sites/site-list.ts';
import { MOST_SITES, UNCHECKED } from '../jobs/sites/site-record.ts';
import { type SiteRow, siteRow } from '../jobs/sites/site-row.ts';
import { systemClock } from '../net/fetch/transport.ts';
import { HOUR } from '../net/snapshot/freshness.ts';
import { manyOrigins } from '../net/snapshot/many-origins.ts';
import { NO_SITE } from '../net/snapshot/snapshot.ts';
import { endAll, type Loaded } from './live.ts';
import type { WorkbenchClient } from './workbench.ts';

const REPAINT_MS = 200;
/** Few enough that making their rows does not freeze the page. */
const ROWS_AT_ONCE = 25;
const PROGRESS_STEPS = 50;
const AT_ONCE = 8;

export interface ListedSite extends SiteRow {
  hasDraft: boolean;
  watch: Watch | null;
}

/** The listed sites as they were last checked. Opening the workbench fetches nothing. */
export interface SitesStore {
  rows: ReadonlySignal<Loaded<ListedSite[]>>;
  hasPastedText: ReadonlySignal<boolean>;
  checking: ReadonlySignal<{ done: number; total: number } | null>;
  /** Joins a check that is running. */
  check(origins: readonly string[]): Promise<void>;
  cancelCheck(): void;
  /** Adds and checks them. */
  add(origins: readonly string[]): Promise<void>;
  watch(origin: string): Promise<void>;
  /** Follows the stored sites, until the function that it returns is called. */
  start(): () => void;
}

export function createSitesStore(
  { saved, snapshot }: Pick<WorkbenchClient, 'saved' | 'snapshot'>,
  policy: ReadonlySignal<{ policy: Policy | null }>,
): SitesStore {
  const [rows, hasPastedText] = [signal<Loaded<ListedSite[]>>({ value: null, problem: null }), signal(false)];
  const checking = signal<{ done: number; total: number } | null>(null);
  const [known, stale] = [new Map<string, ListedSite>(), new Set<string>()];

  async function reread(origins: string[]): Promise<void> {
    const records = await saved.together((each) =>
      Promise.all(
        origins.map((origin) =>
          Promise.all([origin, each.sites.get(origin), each.drafts.has(origin), watchOf(each, origin)]),
        ),
      ),
    );
    for (const [origin, state, hasDraft, watch] of records) {
      if (origin === NO_SITE) hasPastedText.value = hasDraft;
      else if (!state && !hasDraft && !watch) known.delete(origin);
      else
        known.set(origin, { ...siteRow(origin, state ?? UNCHECKED, policy.peek().policy), hasDraft, watch });
      // A site with a draft or a history is one of the user's, and stays in view even if the table is full.
      if (!state && known.has(origin))
        await saved.together((each) => addSites(each, [origin])).catch(() => {});
    }
  }

  /** Only changed rows are made again. A longer table costs more to draw, so it is drawn less often. */
  let isReading = false;
  async function refresh(...origins: string[]): Promise<void> {
    for (const origin of origins) stale.add(origin);
    if (isReading) return;
    isReading = true;
    try {
      do {
        const batch = [...stale];
        stale.clear();
        while (batch.length > 0) await reread(batch.splice(0, ROWS_AT_ONCE));
        rows.value = { value: [...known.values()], problem: null };
        await systemClock.sleep(Math.max(REPAINT_MS, known.size));
      } while (stale.size > 0);
    } finally {
      isReading = false;
    }
  }
  const tables = [saved.sites, saved.drafts, saved.watches];
  const fail = (error: unknown): void => {
    rows.value = { ...rows.peek(), problem: messageOf(error) };
  };

  let running: { stop: AbortController; done: number; total: number } | null = null;
  async function check(origins: readonly string[]): Promise<void> {
    running ??= { stop: new AbortController(), done: 0, total: 0 };
    const run = running;
    run.total += origins.length;
    checking.value = { ...run };
    const load = manyOrigins(
      async (origin) => (await snapshot({ origin, isPrivate: false, isClick: true })).snapshot,
      run.stop.signal,
    );
    async function checkOne(origin: string): Promise<void> {
      try {
        const found = await load(origin);
        await saved.together((each) => recordCheck(each, found));
      } finally {
        run.done++;
        if (running === run && run.done === run.total) [running, checking.value] = [null, null];
        if (running === run && run.done % Math.ceil(run.total / PROGRESS_STEPS) === 0)
          checking.value = { ...run };
      }
    }
    await Promise.all(origins.map(checkOne)).catch((error) => run.stop.signal.aborted || fail(error));
  }
  function cancelCheck(): void {
    running?.stop.abort();
    [running, checking.value] = [null, null];
  }

  return {
    rows,
    hasPastedText,
    checking,
    check,
    cancelCheck,
    async add(origins) {
      if (origins.length === 0) throw new Error('There was no site to add.');
      await saved.together((each) => addSites(each, origins));
      check(origins);
    },
    async watch(origin) {
      // The worker's cache holds fewer sites than the table, so a recent check is taken from the table.
      const { lastRead, failed } = (await saved.sites.get(origin)) ?? UNCHECKED;
      const isRecent = lastRead && !failed && systemClock.now() - lastRead.fetchedAt < HOUR;
      const first = isRecent ? lastRead : (await snapshot({ origin, isPrivate: false })).snapshot;
      await saved.together((each) => watchSite(each, first));
    },
    start: () =>
      endAll(
        cancelCheck,
        ...tables.map((table) => table.subscribe((origin) => refresh(origin).catch(fail))),
        policy.subscribe(() =>
          Promise.all(tables.map((table) => table.keys()))
            .then((keys) => refresh(...keys.flat()))
            .catch(fail),
        ),
      ),
  };
}

/** Does something for each site, several at a time. */
export function forEachSite<Result>(
  origins: readonly string[],
  doing: string,
  work: (origin: string) => Promise<Result>,
): (signal: AbortSignal, onProgress: (doing: string, share: number) => void) => Promise<Result[]> {
  let done = 0;
  return (signal, onProgress) =>
    pMap(
      origins,
      (origin) =>
        work(origin).finally(() =>
          onProgress(`${doing} ${++done} of ${origins.length}`, done / origins.length),
        ),
      { concurrency: AT_ONCE, signal },
    );
}

export const readSiteList = (list: Blob): Promise<AddedUrls> =>
  gatherUrls(
    readUrlFile(refusingLogs(chunksOfBlob(list)), {
      base: null,
      areSites: true,
      fetchSitemap: NO_OTHER_FILE,
    }),
    {
      name: 'list',
      mostOrigins: MOST_SITES,
    },
  );
