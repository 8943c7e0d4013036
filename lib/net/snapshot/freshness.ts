import { headerValues, retryTimeOf } from '../fetch/transport.ts';
import { hasFailed, type Snapshot, stateOf } from './snapshot.ts';
import { isUnreachable } from './state.ts';

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** An origin's latest snapshot, and what is needed to ask for the next one politely. */
export interface CacheEntry {
  snapshot: Snapshot;
  /** The last real answer, kept only while the latest is a failure. */
  lastGood: Snapshot | null;
  /** How many fetches in a row have failed. */
  failures: number;
}

export function nextEntry(previous: CacheEntry | undefined, snapshot: Snapshot): CacheEntry {
  if (!hasFailed(snapshot)) return { snapshot, lastGood: null, failures: 0 };
  return { snapshot, lastGood: lastAnswer(previous), failures: (previous?.failures ?? 0) + 1 };
}

export const lastAnswer = (entry: CacheEntry | undefined): Snapshot | null =>
  entry ? (entry.failures > 0 ? entry.lastGood : entry.snapshot) : null;

/** The time before which the site has asked not to be asked again, at most a day away. */
export function retryAfter({ headers, fetchedAt, ...result }: Snapshot): number | null {
  const time = isUnreachable(stateOf(result)) ? retryTimeOf(headers, fetchedAt) : null;
  return time && Math.min(time, fetchedAt + DAY);
}

/** When to ask again: after the cache life, or after a back-off that doubles from a minute. */
export function staleAt({ snapshot, failures }: CacheEntry, lifeMs: number): number {
  if (failures > 0) {
    const backOff = Math.min(MINUTE * 2 ** (failures - 1), HOUR);
    return Math.max(snapshot.fetchedAt + backOff, retryAfter(snapshot) ?? 0);
  }
  const control = headerValues(snapshot.headers, 'cache-control').join();
  const maxAge = /(?:^|[\s,])max-age="?(\d+)/i.exec(control)?.[1];
  const asked = maxAge === undefined ? DAY : Math.max(Number(maxAge) * 1000, MINUTE);
  return snapshot.fetchedAt + Math.min(lifeMs, asked, DAY);
}
