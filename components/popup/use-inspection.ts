import { useCallback, useLayoutEffect, useState } from 'preact/hooks';
import type { PopupClient, Tab } from '../../lib/client/pages.ts';
import { fetchResource } from '../../lib/fetch/resource.ts';
import type { ReportInput } from '../../lib/report/input.ts';
import { LLMS_TXT_PATH } from '../../lib/signals/ai/llms-txt.ts';
import { TDMREP_PATH } from '../../lib/signals/ai/tdmrep.ts';
import type { PageDocument } from '../../lib/signals/page.ts';
import { type CacheEntry, MINUTE } from '../../lib/snapshot/freshness.ts';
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
export function useInspection(client: PopupClient, tab: Tab): Inspection {
  const { origin } = new URL(tab.url);
  const [entry, setEntry] = useState<CacheEntry | null>(null);
  const [document, setDocument] = useState<PageDocument | null>();
  const [extras, setExtras] = useState<ReportInput['extras']>(null);
  const checking = useAction();

  const { run } = checking;
  const check = useCallback(
    (force: boolean): void => {
      client.document(tab).then(setDocument);
      run(async () => {
        const request = {
          origin,
          isPrivate: tab.isPrivate,
          tabId: tab.id,
          maxAgeMs: REVALIDATE_AFTER,
          force,
        };
        if (!force) setEntry(await client.cached(request));
        const latest = await client.snapshot(request);
        // Keeping the same snapshot keeps its parse.
        setEntry((shown) => (shown?.snapshot.fetchedAt === latest.snapshot.fetchedAt ? shown : latest));
      });
    },
    [client, tab, origin, run],
  );
  useLayoutEffect(() => check(false), [check]);

  return {
    entry,
    document,
    extras,
    checking,
    refresh: () => check(true),
    async loadExtras() {
      const get = (path: string) =>
        fetchResource({ url: origin + path, maxBytes: EXTRA_FILE_LIMIT }, client.network);
      const [tdmrep, llmsTxt] = await Promise.all([get(TDMREP_PATH), get(LLMS_TXT_PATH)]);
      setExtras({ tdmrep, llmsTxt });
    },
  };
}
