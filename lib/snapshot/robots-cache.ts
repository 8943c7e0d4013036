import { FetchError } from '../fetch/failure.ts';
import { systemClock, type Transport } from '../fetch/transport.ts';
import type { Crawler, ReadingName, Verdict } from '../robots/types.ts';
import { parseWebUrl } from '../url/parse.ts';
import { createSnapshotCache } from './cache.ts';
import { MINUTE } from './freshness.ts';
import { createMemoryStore } from './memory-store.ts';
import { judge } from './verdict.ts';

export interface RobotsCacheOptions {
  /** Called once for each hop, with `redirect: 'manual'`. */
  fetch: (url: string, init: RequestInit) => Promise<Response>;
  /** The User-Agent header to send. */
  userAgent?: string;
  /** How long a file stays fresh: 60 unless given, and a day at most. */
  cacheMinutes?: number;
  /** How many origins to keep: 1,000 unless given. */
  maxOrigins?: number;
}

export interface RobotsCache {
  /** A failed fetch is a verdict too. It rejects only a URL that is not http(s), or an unknown reading. */
  check(url: string | URL, crawler: string | Crawler, reading?: ReadingName): Promise<Verdict>;
}

// With the files that stay parsed, this keeps the cache within 64 MiB.
const MOST_BYTES = 16 * 1024 * 1024;

/** Fetches each origin's robots.txt once, keeps it in memory, and answers from it. */
export function createRobotsCache({
  fetch,
  userAgent,
  cacheMinutes = 60,
  maxOrigins = 1000,
}: RobotsCacheOptions): RobotsCache {
  if (typeof fetch !== 'function')
    throw new TypeError('createRobotsCache needs a fetch function: createRobotsCache({ fetch }).');
  const transport: Transport = async ({ url, method, headers, signal }) => {
    const response = await fetch(url, {
      method,
      headers,
      signal,
      redirect: 'manual',
      credentials: 'omit',
      referrerPolicy: 'no-referrer',
    });
    if (response.type === 'opaqueredirect') throw new FetchError('hidden_redirect');
    return { status: response.status, headers: [...response.headers], body: response.body };
  };
  const cache = createSnapshotCache(
    { transport, clock: systemClock },
    createMemoryStore({ origins: maxOrigins, bytes: MOST_BYTES }),
  );
  return {
    async check(url, crawler, reading) {
      const parsed = parseWebUrl(String(url));
      if (!parsed) throw new TypeError(`"${url}" is not an http(s) URL.`);
      const { snapshot } = await cache.get(parsed.origin, { lifeMs: cacheMinutes * MINUTE, userAgent });
      return judge(snapshot, parsed, crawler, reading);
    },
  };
}
