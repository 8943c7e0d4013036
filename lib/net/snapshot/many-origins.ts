import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import { formatNumber } from '../../base/text/phrases.ts';
import { unlessAborted } from '../fetch/transport.ts';
import type { Snapshot } from './snapshot.ts';

const AT_ONCE = 8;
/** A site that takes longer gives up its turn and goes on waiting alone, so a dead one holds up no other. */
const TURN_MS = 1000;
const MOST_ORIGINS = 10_000;
const MOST_BYTES = 64 * 1024 * 1024;

export type LoadSnapshot = (origin: string) => Promise<Snapshot>;

/** Wraps `load` for one job: origins are loaded a few at a time, and none after `signal` aborts.
 * Each is loaded once, unless more than 64 MiB of files have come since. */
export function manyOrigins(load: LoadSnapshot, signal?: AbortSignal): LoadSnapshot {
  const limit = pLimit(AT_ONCE);
  const seen = new Set<string>();
  const snapshots = new LRUCache<string, Promise<Snapshot>>({ maxSize: MOST_BYTES });
  return (origin) => {
    const known = snapshots.get(origin);
    if (known) return known;
    if (seen.add(origin).size > MOST_ORIGINS)
      throw new Error(`One run checks at most ${formatNumber(MOST_ORIGINS)} origins. Split the list.`);
    const loading = new Promise<Snapshot>((resolve) =>
      limit(async () => {
        const work = (async () => {
          signal?.throwIfAborted();
          const snapshot = await load(origin);
          snapshots.set(origin, Promise.resolve(snapshot), { size: 1 + snapshot.body.length });
          return snapshot;
        })();
        resolve(work);
        await unlessAborted(work, AbortSignal.timeout(TURN_MS)).catch(() => {});
      }),
    );
    snapshots.set(origin, loading, { size: 1 });
    return loading;
  };
}
