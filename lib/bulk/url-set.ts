import type { Referrer } from '../fetch/resource.ts';
import type { SkippedRow, UrlBatch } from '../inputs/url-list.ts';
import { NO_SITE } from '../snapshot/snapshot.ts';
import { formatNumber } from '../text/phrases.ts';
import { originOf, pathOf } from '../url/parse.ts';
import { MOST_ORIGINS, MOST_URLS } from './url-table.ts';

/** The URLs that the user has gathered, from any number of sources. */
export interface UrlSet {
  urls: string[];
  /** For each origin, the site that named it, or null if the user did. */
  origins: Map<string, Referrer | null>;
  skipped: SkippedRow[];
}

export const NO_URLS: UrlSet = { urls: [], origins: new Map(), skipped: [] };

export interface AddedUrls {
  set: UrlSet;
  repeats: number;
  notes: string[];
}

/** All or nothing: past a limit it throws, and the set stays as it was. */
export async function addUrls(
  earlier: UrlSet,
  batches: AsyncIterable<UrlBatch> | Iterable<UrlBatch>,
  namedBy: Referrer | null,
  afterBatch: (total: number) => Promise<void>,
): Promise<AddedUrls> {
  const urls = new Set(earlier.urls);
  const origins = new Map(earlier.origins);
  const skipped = [...earlier.skipped];
  const notes: string[] = [];
  let repeats = 0;
  for await (const batch of batches) {
    for (const url of batch.urls) {
      if (urls.has(url)) repeats++;
      urls.add(url);
      if (!namedBy || !origins.has(originOf(url))) origins.set(originOf(url), namedBy);
    }
    for (const row of batch.skipped) skipped.push(row);
    if (batch.note) notes.push(batch.note);
    if (urls.size + skipped.length > MOST_URLS)
      throw new Error(`Nothing was added: the table holds at most ${formatNumber(MOST_URLS)} rows.`);
    if (origins.size > MOST_ORIGINS)
      throw new Error(
        `Nothing was added: the table holds at most ${MOST_ORIGINS} sites, since each needs its robots.txt fetched.`,
      );
    await afterBatch(urls.size - earlier.urls.length);
  }
  return { set: { urls: [...urls], origins, skipped }, repeats, notes };
}

/** The list after another site is opened: it gains the opened page, and loses the paths of a pasted text. */
export function carryOver({ urls, origins, skipped }: UrlSet, origin: string, page: URL | null): UrlSet {
  const stays = (each: string): boolean => each !== NO_SITE || origin === NO_SITE;
  const added = page ? [origin + pathOf(page)] : [];
  return {
    urls: [...new Set([...urls.filter((url) => stays(originOf(url))), ...added])],
    origins: new Map([...origins, [origin, null] as const].filter(([each]) => stays(each))),
    skipped,
  };
}
