import { computed, type ReadonlySignal, signal } from '@preact/signals';
import { sameBytes } from '../base/text/bytes.ts';
import { originOf } from '../base/url/parse.ts';
import { governs, liveFile, type OpenedSite } from '../jobs/drafts/open.ts';
import { subsetOf, type UrlSet } from '../jobs/inputs/url-set.ts';
import { versionsOf, watchOf } from '../jobs/sites/history.ts';
import type { Watch } from '../jobs/sites/records.ts';
import { type Snapshot, wasFileRead } from '../net/snapshot/snapshot.ts';
import { createDraftStore, type DraftStore } from './draft-store.ts';
import { endAll, type Loaded, live } from './live.ts';
import { createUrlListStore, type UrlListStore } from './url-list-store.ts';
import type { WorkbenchClient } from './workbench.ts';

/** What all the views of one site share. */
export interface SiteSession {
  /** With its latest file, whoever has fetched that. An outage leaves the last one in place. */
  site: ReadonlySignal<OpenedSite>;
  draft: DraftStore;
  urls: UrlListStore;
  /** Those of the user's URLs that the site's file governs. */
  ownUrls: ReadonlySignal<UrlSet>;
  /** Follows the live file and the other tabs, until the function that it returns is called. */
  start(): () => void;
}

/** `page` is the one that the workbench was opened on. */
export function createSiteSession(
  client: Pick<WorkbenchClient, 'saved' | 'onFetched' | 'cached' | 'network'>,
  opened: OpenedSite,
  page: URL | null,
): SiteSession {
  const { origin, isPrivate } = opened;
  const site = signal(opened);
  const draft = createDraftStore(client.saved.drafts, site);
  const urls = createUrlListStore(client.saved.urls, opened, page);

  async function follow(fetched: string): Promise<void> {
    const entry = fetched === origin && (await client.cached({ origin, isPrivate }));
    if (!entry || !wasFileRead(entry.snapshot)) return;
    const file = await liveFile(entry.snapshot, client.network);
    if (site.value.live.status !== file.live.status || !sameBytes(site.value.base, file.base))
      site.value = { ...site.value, ...file };
  }

  return {
    site,
    draft,
    urls,
    ownUrls: computed(() => {
      const set = urls.set.value;
      const governed = [...set.origins.keys()].filter((each) => governs(site.value, each));
      return governed.length === set.origins.size
        ? set
        : subsetOf(set, (url) => governed.includes(originOf(url)));
    }),
    start: () => endAll(client.onFetched(follow), draft.start()),
  };
}

/** A site's watch and versions, newest first, each with what it changed. */
export const liveHistory = (
  { saved, runJob }: Pick<WorkbenchClient, 'saved' | 'runJob'>,
  origin: string,
): ReadonlySignal<Loaded<{ watch: Watch | null; versions: Snapshot[]; news: (string | null)[] }>> =>
  live([saved.watches, saved.versions], origin, async () => {
    const [watch, versions] = await Promise.all([watchOf(saved, origin), versionsOf(saved, origin)]);
    const { signal: never } = new AbortController();
    return {
      watch,
      versions,
      news: versions.length > 1 ? await runJob('news', versions, { signal: never }) : [],
    };
  });
