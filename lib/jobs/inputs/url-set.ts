import * as v from 'valibot';
import { count, formatNumber } from '../../base/text/phrases.ts';
import { versionedFormat } from '../../base/storage/versioned.ts';
import { originOf, pathOf } from '../../base/url/parse.ts';
import type { Referrer } from '../../net/fetch/resource.ts';
import type { SkippedRow, UrlBatch } from './batch.ts';
import type { LayoutChoice } from './layout.ts';
import { isCount } from './numbers.ts';

export const MOST_URLS = 1_000_000;
export const MOST_ORIGINS = 200;

/** The URLs that the user has gathered, from any number of sources. */
export interface UrlSet {
  urls: string[];
  /** For each origin, the site that named it, or null if the user did. */
  origins: Map<string, Referrer | null>;
  skipped: SkippedRow[];
  /** The user's numeric columns, by header. Each is indexed like `urls`, and has gaps. */
  numbers: Map<string, (number | undefined)[]>;
  /** The indexes of the URLs that each source gave. */
  sources: Map<string, Set<number>>;
}

export const SITEMAP_SOURCE = 'sitemap';

export interface UrlSource {
  name: string;
  /** The site that named these URLs, unless the user did. */
  namedBy?: Referrer | null;
  mostOrigins?: number;
}

export const NO_URLS: UrlSet = {
  urls: [],
  origins: new Map(),
  skipped: [],
  numbers: new Map(),
  sources: new Map(),
};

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
  { name, namedBy = null, mostOrigins = MOST_ORIGINS }: UrlSource,
  afterBatch?: (total: number) => Promise<void>,
): Promise<AddedUrls> {
  const urls = new Map(earlier.urls.map((url, index) => [url, index]));
  const numbers = new Map<string, (number | undefined)[]>();
  const sources = structuredClone(earlier.sources);
  const origins = new Map(earlier.origins);
  const skipped = [...earlier.skipped];
  const warnings: string[] = [];
  let layout: LayoutChoice | null = null;
  let repeats = 0;
  for await (const batch of batches) {
    const source = batch.sitemap ? SITEMAP_SOURCE : (batch.source ?? name);
    const given = sources.get(source) ?? new Set<number>();
    if (batch.urls.length > 0) sources.set(source, given);
    for (const [row, url] of batch.urls.entries()) {
      const index = urls.get(url) ?? urls.size;
      if (index < urls.size) repeats++;
      urls.set(url, index);
      given.add(index);
      for (const [header, values] of batch.numbers ?? []) {
        const value = values[row] ?? null;
        if (value === null) continue;
        const column = numbers.get(header) ?? [];
        // A report by query lists a page many times.
        column[index] = isCount(header) ? (column[index] ?? 0) + value : value;
        numbers.set(header, column);
      }
      if (!namedBy || !origins.has(originOf(url))) origins.set(originOf(url), namedBy);
    }
    for (const row of batch.skipped) skipped.push(row);
    if (batch.warning) warnings.push(batch.warning);
    layout ??= batch.layout ?? null;
    if (urls.size + skipped.length > MOST_URLS)
      throw new Error(`Nothing was added: the table holds at most ${formatNumber(MOST_URLS)} rows.`);
    if (origins.size > mostOrigins)
      throw new Error(
        `Nothing was added: the table holds at most ${formatNumber(mostOrigins)} sites, since each needs its robots.txt fetched.`,
      );
    await afterBatch?.(urls.size - earlier.urls.length);
  }
  const added = urls.size - earlier.urls.length;

  return {
    set: {
      urls: [...urls.keys()],
      origins,
      skipped,
      sources,
      numbers: withLaterNumbers(earlier.numbers, numbers),
    },
    added,
    repeats,
    skipped: skipped.slice(earlier.skipped.length),
    layout,
    warnings,
  };
}

/** A later import replaces the numbers that it has, and leaves the rest. */
const withLaterNumbers = (earlier: UrlSet['numbers'], later: UrlSet['numbers']): UrlSet['numbers'] =>
  new Map([
    ...earlier,
    ...[...later].map(
      ([header, column]) => [header, Object.assign([], earlier.get(header), column)] as const,
    ),
  ]);

/** The page that the workbench was opened on joins the list. */
export const withPage = (set: UrlSet, page: URL | null): UrlSet =>
  !page || set.urls.includes(page.origin + pathOf(page))
    ? set
    : {
        ...set,
        urls: [...set.urls, page.origin + pathOf(page)],
        origins: new Map(set.origins).set(page.origin, null),
      };

export function subsetOf(set: UrlSet, isKept: (url: string) => boolean): UrlSet {
  if (set.urls.every(isKept)) return set;
  const kept = [...set.urls.keys()].filter((index) => isKept(set.urls[index] as string));
  return {
    ...set,
    urls: kept.map((index) => set.urls[index] as string),
    numbers: new Map(
      [...set.numbers].map(([header, column]) => [header, kept.map((index) => column[index])]),
    ),
    sources: new Map(
      [...set.sources].map(([name, given]) => [
        name,
        new Set(kept.flatMap((index, at) => (given.has(index) ? [at] : []))),
      ]),
    ),
  };
}

export const sourcesOf = ({ sources }: UrlSet, index: number): string[] =>
  [...sources].flatMap(([name, given]) => (given.has(index) ? [name] : []));

const Skipped = v.object({
  place: v.string(),
  text: v.string(),
  problem: v.string(),
  isHarmless: v.boolean(),
});

/** Stored by structured clone, which keeps maps and sets. */
export const URL_SET_FORMAT = versionedFormat<UrlSet>(
  v.object({
    urls: v.array(v.string()),
    origins: v.map(v.string(), v.nullable(v.object({ url: v.string(), address: v.nullable(v.string()) }))),
    skipped: v.array(Skipped),
    numbers: v.map(v.string(), v.array(v.optional(v.number()))),
    sources: v.map(v.string(), v.set(v.number())),
  }),
);
