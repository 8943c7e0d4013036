import type { DBSchema } from 'idb';
import { DAY } from '../../net/snapshot/freshness.ts';
import { type EntryStore, type StoreLimits, sizeOf } from '../../net/snapshot/memory-store.ts';
import { packEntry, readEntry } from '../../net/snapshot/records.ts';
import { lazyDatabase } from '../storage/database.ts';

interface Schema extends DBSchema {
  entries: { key: string; value: unknown };
  /** Lets pruning weigh the entries without reading them. */
  ledger: { key: string; value: { origin: string; fetchedAt: number; bytes: number } };
}

export interface DiskStore extends EntryStore {
  /** Drops what is over the limits or a day old. */
  prune(): Promise<void>;
}

/** `onNextExpiry` is told when to prune again. */
export function createDiskStore(
  limits: StoreLimits,
  now: () => number,
  onNextExpiry: (time: number) => void,
): DiskStore {
  const open = lazyDatabase<Schema>('cache', [
    (database) => {
      database.createObjectStore('entries');
      database.createObjectStore('ledger', { keyPath: 'origin' });
    },
  ]);
  const write = async () => (await open()).transaction(['entries', 'ledger'], 'readwrite');

  let pruning: ReturnType<typeof setTimeout> | undefined;

  async function prune(): Promise<void> {
    pruning = undefined;
    const transaction = await write();
    const rows = await transaction.objectStore('ledger').getAll();
    const steps: Promise<void>[] = [transaction.done];
    let [origins, bytes, oldest] = [0, 0, 0];
    for (const row of rows.sort((a, b) => b.fetchedAt - a.fetchedAt)) {
      if (origins < limits.origins && bytes + row.bytes <= limits.bytes && now() - row.fetchedAt < DAY) {
        [origins, bytes, oldest] = [origins + 1, bytes + row.bytes, row.fetchedAt];
      } else {
        steps.push(
          transaction.objectStore('entries').delete(row.origin),
          transaction.objectStore('ledger').delete(row.origin),
        );
      }
    }
    await Promise.all(steps);
    if (origins > 0) onNextExpiry(oldest + DAY);
  }

  return {
    prune,
    get: async (origin) => readEntry(await (await open()).get('entries', origin)),
    async put(entry) {
      const { origin, fetchedAt } = entry.snapshot;
      const transaction = await write();
      await Promise.all([
        transaction.done,
        transaction.objectStore('entries').put(packEntry(entry), origin),
        transaction.objectStore('ledger').put({ origin, fetchedAt, bytes: sizeOf(entry) }),
      ]);
      // It reads the whole ledger, so one run serves all the files that come within a second.
      if (!pruning) pruning = setTimeout(() => prune().catch(console.warn), 1000);
    },
    async clear() {
      const transaction = await write();
      await Promise.all([
        transaction.done,
        transaction.objectStore('entries').clear(),
        transaction.objectStore('ledger').clear(),
      ]);
    },
  };
}
