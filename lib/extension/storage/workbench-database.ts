import type { DBSchema } from 'idb';
import { lazyDatabase } from './database.ts';

interface Schema extends DBSchema {
  drafts: { key: string; value: unknown };
  watches: { key: string; value: unknown };
  versions: { key: [origin: string, fetchedAt: number]; value: unknown };
  sites: { key: string; value: unknown };
  urls: { key: string; value: unknown };
  policy: { key: string; value: unknown };
}

/** What the user has made or asked to keep. Clearing the cache never touches it. */
export const workbenchDatabase = lazyDatabase<Schema>('workbench', [
  (database) => {
    for (const name of ['drafts', 'watches', 'versions'] as const) database.createObjectStore(name);
  },
  (database) => {
    for (const name of ['sites', 'urls', 'policy'] as const) database.createObjectStore(name);
  },
]);
