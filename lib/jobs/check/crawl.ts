import { isMadeUpUrl } from '../../answers/diagnosis/made-up.ts';
import type { Served } from '../../answers/page/page.ts';
import type { SitemapFile, Trap } from '../../answers/site/evidence.ts';
import type { CheckedPage } from '../../answers/site/page.ts';
import { isSameSite, urlKey } from '../../base/url/identity.ts';
import { originOf } from '../../base/url/parse.ts';
import { createFailure } from '../../net/fetch/failure.ts';
import type { Redirect } from '../../net/fetch/resource.ts';
import { isLoop, MOST_PAGE_REDIRECTS } from '../../net/fetch/resource.ts';
import type { Snapshot } from '../../net/snapshot/snapshot.ts';

/** URLs that are known but never fetched cost memory too. */
const MOST_FOUND = 500_000;

/** What one request gave. A redirect is not followed: its target is a URL of the crawl like any other. */
export interface Visit extends Pick<CheckedPage, 'brokenAssets' | 'privateLinks'> {
  /** As much as the plan keeps. Null if robots.txt did not allow the request. */
  served: Served | null;
  /** The ids of the site's URLs that it links to. */
  links: Uint32Array;
  /** Its links were left, since it says so. */
  isNofollow?: true;
  /** Those that its redirect, canonical or hreflang names. */
  named: number[];
}

/** The evidence about a set of pages. A URL's id is its place in `urls`, the order in which they were found. */
export interface Crawl {
  /** Where the site starts, which ends in a slash. Null for a list, whose links are not followed. */
  home: string | null;
  urls: string[];
  /** By `urlKey`. */
  ids: Map<string, number>;
  /** For each URL, the id of the page on which it was first found, or -1. */
  foundOn: number[];
  visits: (Visit | undefined)[];
  /** What the user asked for. */
  given: Set<number>;
  /** What the sitemaps list. */
  listed: Set<number>;
  /** Null until they have been read. */
  sitemaps: SitemapFile[] | null;
  traps: Trap[];
  /** Whether the user's bounds leave a URL out. */
  isLeftOut?: (url: string) => boolean;
  /** The files of a build that nothing else led to. */
  unreached?: Set<number>;
  /** It had more images, styles and scripts than the plan allows. */
  hasUncheckedAssets?: boolean;
  /** The robots.txt that was obeyed, by origin. */
  files: Map<string, Snapshot>;
}

export const newCrawl = (home: string | null): Crawl => ({
  home,
  urls: [],
  ids: new Map(),
  foundOn: [],
  visits: [],
  given: new Set(),
  listed: new Set(),
  sitemaps: null,
  traps: [],
  files: new Map(),
});

export const isFull = ({ urls }: Crawl): boolean => urls.length >= MOST_FOUND;

export const idOf = ({ ids }: Crawl, url: string): number | undefined => ids.get(url) ?? ids.get(urlKey(url));

/** The URL's id, which is new if the URL is. Undefined if the crawl is full. */
export function addUrl(crawl: Crawl, url: string, foundOn = -1): number | undefined {
  const known = idOf(crawl, url);
  if (known !== undefined || isFull(crawl)) return known;
  const key = urlKey(url);
  crawl.ids.set(key === url ? url : key, crawl.urls.length);
  crawl.foundOn.push(foundOn);
  return crawl.urls.push(url) - 1;
}

/** A link with the other scheme, or with or without www, is meant for the site too. */
export const isOnSite = ({ home }: Crawl, url: string): boolean =>
  home !== null && (url.startsWith(home) || (originOf(url) !== originOf(home) && isSameSite(url, home)));

/** Whether the URL gets a row. A list's redirect targets and the like are only evidence. */
export function isSubject(crawl: Crawl, id: number): boolean {
  const url = crawl.urls[id] as string;
  return crawl.given.has(id) || (isOnSite(crawl, url) && !isMadeUpUrl(url) && !crawl.isLeftOut?.(url));
}

function reachedBy(redirects: Redirect[], served: Served): Served {
  const { page } = served;
  return {
    ...served,
    redirects,
    page: page && { ...page, response: page.response && { ...page.response, redirects } },
  };
}

/** What one request that follows redirects would have got, put together from the hops. Undefined before the first. */
export function servedAt(crawl: Crawl, id: number | undefined): Served | null | undefined {
  const redirects: Redirect[] = [];
  for (let served = crawl.visits[id ?? -1]?.served; ; ) {
    const hop = served?.redirects[0];
    if (!served || !hop) return served && redirects.length > 0 ? reachedBy(redirects, served) : served;
    redirects.push(hop);
    const next = crawl.visits[idOf(crawl, hop.location) ?? -1];
    const failure = isLoop(redirects)
      ? createFailure('redirect_loop')
      : redirects.length > MOST_PAGE_REDIRECTS
        ? createFailure('too_many_redirects', MOST_PAGE_REDIRECTS)
        : !next?.served &&
          createFailure(next ? 'disallowed_redirect' : 'redirect_not_followed', hop.location);
    if (failure) return { ...served, status: null, failure, redirects };
    served = next?.served;
  }
}

/** The page that a site's fallback would be a copy of. */
export const homeFor = (crawl: Crawl, url: string): string =>
  crawl.home && url.startsWith(crawl.home) ? crawl.home : `${originOf(url)}/`;
