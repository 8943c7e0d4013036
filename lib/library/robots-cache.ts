import type { AiUseReport } from '../answers/report/ai-report.ts';
import { parseWebUrl } from '../base/url/parse.ts';
import { sitemapsOf } from '../engine/robots/structure.ts';
import type { Crawler, ReadingName, Verdict } from '../engine/robots/types.ts';
import { TIME_LIMIT_MS } from '../net/fetch/resource.ts';
import { unlessAborted } from '../net/fetch/transport.ts';
import { createSnapshotCache } from '../net/snapshot/cache.ts';
import { MINUTE } from '../net/snapshot/freshness.ts';
import { createMemoryStore } from '../net/snapshot/memory-store.ts';
import { robotsOf, type Snapshot, wasFileRead } from '../net/snapshot/snapshot.ts';
import { sourceOn } from '../net/snapshot/source.ts';
import { judge } from '../net/snapshot/verdict.ts';
import { aiAnswersFrom } from './ai-answers.ts';
import { type Fetch, networkOver } from './fetch-network.ts';

export interface RobotsCacheOptions {
  /** Called once for each hop, with `redirect: 'manual'`. */
  fetch: Fetch;
  /** The User-Agent header to send. */
  userAgent?: string;
  /** How long a file stays fresh: 60 unless given, and a day at most. */
  cacheMinutes?: number;
  /** How many origins to keep: 1,000 unless given. */
  maxOrigins?: number;
}

interface CallOptions {
  /** Rejects this call with the signal's reason. The request goes on, since other calls may share it. */
  signal?: AbortSignal;
}

/** A failed fetch is an answer too. A call rejects only for the caller's own mistake, or its signal. */
export interface RobotsCache {
  check(
    url: string | URL,
    crawler: string | Crawler,
    reading?: ReadingName | (CallOptions & { reading?: ReadingName }),
  ): Promise<Verdict>;
  /** The sitemaps that the robots.txt of this URL's origin names. Null if the file could not be read. */
  sitemaps(url: string | URL, options?: CallOptions): Promise<string[] | null>;
  aiAnswers(url: string | URL, options?: CallOptions): Promise<AiUseReport[]>;
}

// With the files that stay parsed, this keeps the cache within 64 MiB.
const MOST_BYTES = 16 * 1024 * 1024;

const NOT_IN_A_HEADER = /[^\t -~\x80-\xff]/u;

/** Fetches each origin's robots.txt once, keeps it in memory, and answers from it. */
export function createRobotsCache({
  fetch,
  userAgent,
  cacheMinutes = 60,
  maxOrigins = 1000,
}: RobotsCacheOptions): RobotsCache {
  if (typeof fetch !== 'function')
    throw new TypeError('createRobotsCache needs a fetch function: createRobotsCache({ fetch }).');
  const unsendable = NOT_IN_A_HEADER.exec(String(userAgent).trim())?.[0];
  if (unsendable)
    throw new TypeError(`userAgent holds ${JSON.stringify(unsendable)}, which an HTTP header cannot carry.`);
  const cache = createSnapshotCache(
    sourceOn(networkOver(fetch)),
    createMemoryStore({ origins: maxOrigins, bytes: MOST_BYTES }),
  );
  const request = { lifeMs: cacheMinutes * MINUTE, userAgent: userAgent && String(userAgent).trim() };

  async function snapshotFor(url: string | URL, signal?: AbortSignal): Promise<Snapshot> {
    const origin = parseWebUrl(String(url))?.origin;
    if (!origin) throw new TypeError(`"${url}" is not an http(s) URL.`);
    signal?.throwIfAborted();
    const kept = await cache.peek(origin);
    if (kept && cache.isFresh(kept, request)) return kept.snapshot;
    // Node would exit before the time limit if a stalled `fetch` held nothing open.
    const keepAlive = setInterval(() => {}, TIME_LIMIT_MS);
    try {
      return (await unlessAborted(cache.get(origin, request), signal)).snapshot;
    } finally {
      clearInterval(keepAlive);
    }
  }

  return {
    async check(url, crawler, third) {
      const { reading, signal } =
        typeof third === 'string' ? { reading: third, signal: undefined } : (third ?? {});
      return judge(await snapshotFor(url, signal), url, crawler, reading);
    },
    async sitemaps(url, { signal } = {}) {
      const snapshot = await snapshotFor(url, signal);
      return wasFileRead(snapshot) ? sitemapsOf(robotsOf(snapshot)) : null;
    },
    aiAnswers: async (url, { signal } = {}) => aiAnswersFrom(await snapshotFor(url, signal), url),
  };
}
