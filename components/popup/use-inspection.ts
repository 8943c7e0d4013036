import { useCallback, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { PopupClient, Tab } from '../../lib/client/pages.ts';
import type { Fetched } from '../../lib/fetch/resource.ts';
import { fetchResource } from '../../lib/fetch/resource.ts';
import type { Network } from '../../lib/fetch/transport.ts';
import type { ReportInput } from '../../lib/report/input.ts';
import { LLMS_TXT_PATH } from '../../lib/signals/ai/llms-txt.ts';
import { TDMREP_PATH } from '../../lib/signals/ai/tdmrep.ts';
import type { PageDocument } from '../../lib/signals/page.ts';
import { type CacheEntry, MINUTE, retryAfter } from '../../lib/snapshot/freshness.ts';
import { formatDuration } from '../../lib/text/phrases.ts';
import { type Action, useAction } from '../ui/use-action.tsx';

const REVALIDATE_AFTER = 5 * MINUTE;
const EXTRA_FILE_LIMIT = 256 * 1024;

export interface Inspection {
  entry: CacheEntry | null;
  /** Undefined while it is being read. */
  document: PageDocument | null | undefined;
  extras: ReportInput['extras'];
  checking: Action;
  refresh(): void;
  loadExtras(): Promise<void>;
}

/** Starts from what is cached, and then brings it up to date. */
export function useInspection(
  client: PopupClient,
  tab: Tab,
  network: Network,
  known?: PageDocument | null,
): Inspection {
  const { origin } = new URL(tab.url);
  const [entry, setEntry] = useState<CacheEntry | null>(null);
  const [read, setRead] = useState<{ url: string; document: PageDocument | null } | null>(null);
  const [extras, setExtras] = useState<ReportInput['extras']>(null);
  const checking = useAction();
  const latestTab = useRef(tab);
  latestTab.current = tab;

  const load = useCallback(
    async (force: boolean): Promise<CacheEntry> => {
      client
        .document(tab)
        .then((document) => latestTab.current === tab && setRead({ url: tab.url, document }));
      const request = { origin, isPrivate: tab.isPrivate, tabId: tab.id, maxAgeMs: REVALIDATE_AFTER, force };
      // Keeping the same snapshot keeps its parse.
      const show = (latest: CacheEntry | null): void =>
        setEntry((shown) =>
          !latest || shown?.snapshot.fetchedAt === latest.snapshot.fetchedAt ? shown : latest,
        );
      if (!force) show(await client.cached(request));
      const latest = await client.snapshot(request);
      show(latest);
      return latest;
    },
    [client, tab, origin],
  );
  useLayoutEffect(() => void checking.run(() => load(false)), [checking.run, load]);

  async function loadExtras(): Promise<void> {
    const get = (path: string): Promise<Fetched> =>
      fetchResource({ url: origin + path, maxBytes: EXTRA_FILE_LIMIT }, network);
    const [tdmrep, llmsTxt] = await Promise.all([get(TDMREP_PATH), get(LLMS_TXT_PATH)]);
    setExtras({ tdmrep, llmsTxt });
  }

  async function refresh(): Promise<void> {
    const start = Date.now();
    const [{ snapshot }] = await Promise.all([load(true), extras && loadExtras()]);
    const wait = (retryAfter(snapshot) ?? 0) - start;
    if (snapshot.fetchedAt < start && wait > 0)
      throw new Error(
        `Not fetched again: the site sent Retry-After, and asks to be left alone for another ${formatDuration(wait)}.`,
      );
  }

  const document = read?.url === tab.url ? read.document : (known ?? undefined);
  return { entry, document, extras, checking, refresh: () => void checking.run(refresh), loadExtras };
}
