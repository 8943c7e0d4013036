import type { Referrer } from '../fetch/resource.ts';
import type { SkippedRow, UrlBatch } from '../inputs/batch.ts';
import type { LayoutChoice } from '../inputs/layout.ts';
import { NO_SITE } from '../snapshot/snapshot.ts';
import { count, formatNumber } from '../text/phrases.ts';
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
  added: number;
  repeats: number;
  skipped: SkippedRow[];
  layout: LayoutChoice | null;
  warnings: string[];
}

/** Complete only if something was used, and nothing that was meant as a URL was lost. */
export function summariseImport({ added, repeats, skipped, warnings }: AddedUrls): {
  isComplete: boolean;
  text: string;
} {
  const parts = [
    `${count(added, 'URL')} added`,
    repeats > 0 && `${formatNumber(repeats)} already listed`,
    skipped.length > 0 && `${formatNumber(skipped.length)} skipped`,
  ];
  return {
    isComplete: added + repeats > 0 && warnings.length === 0 && skipped.every(({ isHarmless }) => isHarmless),
    text: [
      `${count(added + repeats + skipped.length, 'row')} read: ${parts.filter(Boolean).join(', ')}.`,
      ...warnings.slice(0, 3),
    ].join(' '),
  };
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
  const warnings: string[] = [];
  let layout: LayoutChoice | null = null;
  let repeats = 0;
  for await (const batch of batches) {
    for (const url of batch.urls) {
      if (urls.has(url)) repeats++;
      urls.add(url);
      if (!namedBy || !origins.has(originOf(url))) origins.set(originOf(url), namedBy);
    }
    for (const row of batch.skipped) skipped.push(row);
    if (batch.warning) warnings.push(batch.warning);
    layout ??= batch.layout ?? null;
    if (urls.size + skipped.length > MOST_URLS)
      throw new Error(`Nothing was added: the table holds at most ${formatNumber(MOST_URLS)} rows.`);
    if (origins.size > MOST_ORIGINS)
      throw new Error(
        `Nothing was added: the table holds at most ${MOST_ORIGINS} sites, since each needs its robots.txt fetched.`,
      );
    await afterBatch(urls.size - earlier.urls.length);
  }
  const added = urls.size - earlier.urls.length;
  if (added + repeats === 0 && skipped.length === earlier.skipped.length)
    throw new Error('There was no URL to add.');
  return {
    set: { urls: [...urls], origins, skipped },
    added,
    repeats,
    skipped: skipped.slice(earlier.skipped.length),
    layout,
    warnings,
  };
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
