import { LRUCache } from 'lru-cache';
import type { CacheEntry } from './freshness.ts';

export interface EntryStore {
  get(origin: string): Promise<CacheEntry | undefined>;
  put(entry: CacheEntry): Promise<void>;
  clear(): Promise<void>;
}

export interface StoreLimits {
  origins: number;
  bytes: number;
}

export const sizeOf = ({ snapshot, lastGood }: CacheEntry): number =>
  snapshot.body.length + (lastGood?.body.length ?? 0);

/** Keeps the entries that were used last. With a `backing` store, it is that store's fast front. */
export function createMemoryStore(limits: StoreLimits, backing?: EntryStore): EntryStore {
  const entries = new LRUCache<string, CacheEntry>({
    max: Math.max(1, Math.min(Math.floor(limits.origins), 100_000) || 1),
    maxSize: limits.bytes,
    sizeCalculation: (entry) => 1 + sizeOf(entry),
  });
  return {
    async get(origin) {
      // A backing store that is full or broken costs a request, never an answer.
      const stored = entries.has(origin) ? undefined : await backing?.get(origin).catch(() => undefined);
      if (stored && !entries.has(origin)) entries.set(origin, stored);
      return entries.get(origin);
    },
    async put(entry) {
      entries.set(entry.snapshot.origin, entry);
      await backing?.put(entry).catch(() => {});
    },
    async clear() {
      entries.clear();
      await backing?.clear();
    },
  };
}
