import { PAGE_BYTES } from '../../answers/diagnosis/causes/page_too_large.ts';
import type { Served } from '../../answers/diagnosis/types.ts';
import { formatDuration } from '../../base/text/phrases.ts';
import { urlKey } from '../../base/url/identity.ts';
import { OWN_TOKEN } from '../../engine/crawlers/lookup.ts';
import type { KnownCrawler } from '../../engine/crawlers/types.ts';
import { sitemapsOf, writtenDelay } from '../../engine/robots/structure.ts';
import type { ReadingName } from '../../engine/robots/types.ts';
import { FetchError } from '../../net/fetch/failure.ts';
import type { Fetched, Referrer } from '../../net/fetch/resource.ts';
import { fetchResource, MOST_PAGE_REDIRECTS, TIME_LIMIT_MS } from '../../net/fetch/resource.ts';
import type { Network } from '../../net/fetch/transport.ts';
import { unlessAborted } from '../../net/fetch/transport.ts';
import type { Snapshot } from '../../net/snapshot/snapshot.ts';
import { fetchSnapshot, robotsOf } from '../../net/snapshot/snapshot.ts';
import { judge } from '../../net/snapshot/verdict.ts';
import { readSitemaps, SITEMAP_BYTES } from '../inputs/sitemap.ts';
import { servedFrom } from './served-html.ts';

const MOST_SITEMAPS = 10;
const LONGEST_DELAY_MS = 60_000;
const MOST_REMEMBERED = 200;
/** Crawlers ask for HTML, and in no language. A browser would otherwise send the visitor's. */
const PAGE_REQUEST = { accept: 'text/html,application/xhtml+xml,*/*;q=0.8', 'accept-language': '*' };

export interface VisitorOptions {
  network: Network;
  /** A URL is fetched only if robots.txt allows it for one of these. */
  crawlers: readonly KnownCrawler[];
  reading: ReadingName | null;
  signal: AbortSignal;
  /** Our own. A browser sends its own if this is not given. */
  userAgent?: string;
  /** If given, each site's Crawl-delay is waited out. */
  sleep?: (milliseconds: number) => Promise<void>;
  /** Told of each such wait, as it starts. */
  onWait?: (message: string) => void;
  /** A file that is at hand, and need not be fetched. */
  known?: Snapshot;
}

/** A crawler whose User-Agent is sent in place of ours. */
export interface Disguise {
  crawler: KnownCrawler;
  userAgent: string;
}

export interface Sitemaps {
  /** As `urlKey` spells them. */
  urls: Set<string>;
  files: number;
  problem: string | null;
}

/** A check's only way to the network. It asks robots.txt before every hop, and fetches what pages share only once. */
export interface Visitor {
  robots(origin: string, namedBy?: Referrer, as?: Disguise): Promise<Snapshot>;
  /** Null if robots.txt does not allow the URL. */
  page(url: string, namedBy?: Referrer, as?: Disguise): Promise<Served | null>;
  sitemaps(snapshot: Snapshot): Promise<Sitemaps>;
}

export function createVisitor({
  network,
  crawlers,
  reading,
  signal,
  userAgent,
  sleep,
  onWait,
  known,
}: VisitorOptions): Visitor {
  const files = new Map<string, Promise<Snapshot>>();
  const pages = new Map<string, Promise<Served | null>>();
  const sitemaps = new Map<string, Promise<Sitemaps>>();
  const nextTurn = new Map<string, number>();

  function once<Value>(
    kept: Map<string, Promise<Value>>,
    key: string,
    load: () => Promise<Value>,
  ): Promise<Value> {
    signal.throwIfAborted();
    const value = kept.get(key) ?? load();
    // What is used again goes to the back of the queue, as the home page must.
    kept.delete(key);
    if (kept.set(key, value).size > MOST_REMEMBERED) kept.delete(kept.keys().next().value as string);
    return value;
  }

  const robots: Visitor['robots'] = (origin, namedBy, as) =>
    once(files, `${origin} ${as?.userAgent}`, async () =>
      !as && known?.origin === origin
        ? known
        : fetchSnapshot(origin, network, { namedBy, signal, userAgent: as?.userAgent ?? userAgent }),
    );

  // A firewall's 403 on the crawler's own copy allows everything, but the published file still speaks.
  async function isAllowed(
    url: URL,
    namedBy: Referrer | undefined,
    as: Disguise | undefined,
  ): Promise<boolean> {
    const copies = [
      await robots(url.origin, namedBy),
      ...(as ? [await robots(url.origin, namedBy, as)] : []),
    ];
    return (as ? [as.crawler] : crawlers).some((crawler) =>
      copies.every((copy) => judge(copy, url, crawler, reading).outcome === 'allowed'),
    );
  }

  function delayOf(snapshot: Snapshot): number {
    const file = sleep && robotsOf(snapshot);
    const delays = file
      ? [...crawlers, OWN_TOKEN].map((crawler) => writtenDelay(file, crawler)?.seconds ?? 0)
      : [];
    return Math.min(Math.max(0, ...delays) * 1000, LONGEST_DELAY_MS);
  }

  async function waitForTurn(snapshot: Snapshot): Promise<void> {
    const now = network.clock.now();
    const turn = Math.max(now, nextTurn.get(snapshot.origin) ?? 0);
    nextTurn.set(snapshot.origin, turn + delayOf(snapshot));
    if (!sleep || turn <= now) return;
    onWait?.(`Waiting ${formatDuration(turn - now)} for the site’s Crawl-delay`);
    await unlessAborted(sleep(turn - now), signal);
  }

  async function visit(
    url: string,
    isPage: boolean,
    namedBy?: Referrer,
    as?: Disguise,
  ): Promise<Fetched | null> {
    if (!(await isAllowed(new URL(url), namedBy, as))) return null;
    const first = await robots(new URL(url).origin, namedBy);
    await waitForTurn(first);
    const agent = as?.userAgent ?? userAgent;
    let hops = 0;
    const fetched = await fetchResource(
      {
        url,
        isPage,
        maxBytes: isPage ? PAGE_BYTES : SITEMAP_BYTES,
        namedBy,
        signal,
        // Later hops wait their turn too, which is not the server's fault.
        timeLimitMs: 2 * TIME_LIMIT_MS + 3 * MOST_PAGE_REDIRECTS * delayOf(first),
        headers: () => ({ ...(isPage && PAGE_REQUEST), ...(agent && { 'user-agent': agent }) }),
        async beforeHop(hop) {
          if (hops++ === 0) return;
          if (!(await isAllowed(hop, first, as))) throw new FetchError('disallowed_redirect', hop.href);
          await waitForTurn(await robots(hop.origin, first));
        },
      },
      network,
    );
    signal.throwIfAborted();
    return fetched;
  }

  async function readAll(snapshot: Snapshot): Promise<Sitemaps> {
    const named = sitemapsOf(robotsOf(snapshot));
    const result: Sitemaps = { urls: new Set(), files: 0, problem: null };
    let lastStatus: number | null = null;
    async function fetch(url: string): Promise<Fetched> {
      if (result.files++ >= MOST_SITEMAPS) throw new Error(`a check reads at most ${MOST_SITEMAPS}`);
      const fetched = await visit(url, false, snapshot);
      if (!fetched) throw new Error('robots.txt does not allow it');
      lastStatus = fetched.status;
      return fetched;
    }
    for await (const { urls, skipped } of readSitemaps(
      named.length > 0 ? named : [`${snapshot.origin}/sitemap.xml`],
      fetch,
    )) {
      for (const url of urls) result.urls.add(urlKey(url));
      const unread = skipped.find(({ place }) => place === 'sitemap');
      result.problem ??= unread ? `${unread.text}: ${unread.problem}` : null;
    }
    signal.throwIfAborted();
    return named.length === 0 && result.files === 1 && lastStatus === 404
      ? { ...result, files: 0, problem: null }
      : result;
  }

  return {
    robots,
    page: (url, namedBy, as) =>
      once(pages, `${url} ${as?.userAgent}`, async () => {
        const fetched = await visit(url, true, namedBy, as);
        return fetched && servedFrom(fetched);
      }),
    sitemaps: (snapshot) => once(sitemaps, snapshot.origin, () => readAll(snapshot)),
  };
}
