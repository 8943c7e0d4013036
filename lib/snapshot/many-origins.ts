import pLimit from 'p-limit';
import { formatNumber } from '../text/phrases.ts';
import type { Snapshot } from './snapshot.ts';

const AT_ONCE = 8;
const MOST_ORIGINS = 10_000;

export type LoadSnapshot = (origin: string) => Promise<Snapshot>;

/** Wraps `load` for one job: each origin is loaded once, a few at a time, and none after `signal` aborts. */
export function manyOrigins(load: LoadSnapshot, signal?: AbortSignal): LoadSnapshot {
  const limit = pLimit(AT_ONCE);
  const snapshots = new Map<string, Promise<Snapshot>>();
  return (origin) => {
    const known = snapshots.get(origin);
    if (known) return known;
    if (snapshots.size === MOST_ORIGINS)
      throw new Error(`One run checks at most ${formatNumber(MOST_ORIGINS)} origins. Split the list.`);
    const loading = limit(() => {
      signal?.throwIfAborted();
      return load(origin);
    });
    snapshots.set(origin, loading);
    return loading;
  };
}
