import { computed, type ReadonlySignal, signal } from '@preact/signals';
import type { Table } from '../base/storage/table.ts';
import { count } from '../base/text/phrases.ts';
import { originOf } from '../base/url/parse.ts';
import type { OpenedSite } from '../jobs/drafts/open.ts';
import type { AddedUrls, UrlSet } from '../jobs/inputs/url-set.ts';
import {
  joinSets,
  NO_URLS,
  SITEMAP_SOURCE,
  subsetOf,
  withoutStale,
  withPage,
} from '../jobs/inputs/url-set.ts';
import { type Done, live } from './live.ts';

/** One site's list of URLs. */
export interface UrlListStore {
  set: ReadonlySignal<UrlSet>;
  /** Joins what was read to the list as it then is. `inPlaceOf` is an earlier reading of the same file. */
  add(read: AddedUrls, inPlaceOf?: Import): Promise<Import>;
  /** Likewise for the site's sitemaps, which replace what they listed before. */
  addSitemaps(read: AddedUrls): Promise<Import>;
  clear(): Promise<Done>;
}

export type Import = AddedUrls & { before: UrlSet };

/** `page`, which the workbench was opened on, is shown with the list, and saved with the first addition. */
export function createUrlListStore(
  table: Table<UrlSet>,
  { origin, isPrivate }: OpenedSite,
  page: URL | null,
): UrlListStore {
  const stored = live([table], origin, () => table.get(origin));
  const [unsaved, opener] = [signal<UrlSet | null>(null), signal(page)];
  const set = computed(() => unsaved.value ?? withPage(stored.value.value ?? NO_URLS, opener.value));

  async function update(change: (latest: UrlSet) => UrlSet): Promise<void> {
    if (isPrivate) unsaved.value = change(set.value);
    else
      await table.update(origin, (latest) => {
        const next = change(withPage(latest ?? NO_URLS, opener.value));
        return next.urls.length + next.skipped.length > 0 ? next : null;
      });
  }

  async function add(read: AddedUrls, prepare: (latest: UrlSet) => UrlSet): Promise<Import> {
    if (read.added + read.skipped.length === 0) throw new Error('There was no URL to add.');
    const result = { ...read, before: NO_URLS };
    await update((latest) => {
      result.before = prepare(latest);
      const joined = joinSets(result.before, read.set);
      result.added = joined.urls.length - result.before.urls.length;
      return joined;
    });
    return { ...result, repeats: read.repeats + read.added - result.added };
  }

  return {
    set,
    add: (read, inPlaceOf) => add(read, (latest) => (inPlaceOf ? withoutImport(latest, inPlaceOf) : latest)),
    // A sitemap that could not be read has not dropped its URLs.
    addSitemaps: (read) =>
      add(read, (latest) =>
        read.skipped.some(({ place }) => place === 'sitemap')
          ? latest
          : withoutStale(latest, SITEMAP_SOURCE, read.set),
      ),
    async clear() {
      let removed = NO_URLS;
      await update((latest) => {
        removed = latest;
        return NO_URLS;
      });
      opener.value = null;
      return {
        message: `${count(removed.urls.length, 'URL was', 'URLs were')} removed.`,
        undo: () => update((latest) => joinSets(removed, latest)),
      };
    },
  };
}

/** The list as it was before an import, with whatever else has been added since. */
function withoutImport(latest: UrlSet, { before, set }: Import): UrlSet {
  const known = new Set([...before.urls, ...set.urls]);
  const since = subsetOf(latest, (url) => !known.has(url));
  const origins = new Map(
    since.urls.map((url) => [originOf(url), latest.origins.get(originOf(url)) ?? null]),
  );
  return joinSets(before, {
    ...since,
    origins,
    skipped: latest.skipped.slice(before.skipped.length + set.skipped.length),
  });
}
