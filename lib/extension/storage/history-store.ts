import { formatNumber } from '../../base/text/phrases.ts';
import type { HistoryStore } from '../../jobs/sites/records.ts';
import {
  MOST_VERSIONS,
  newWatch,
  VERSION_FORMAT,
  WATCH_FORMAT,
  type Watch,
} from '../../jobs/sites/records.ts';
import { MOST_SITES } from '../../jobs/sites/site-record.ts';
import { packSnapshot, unpackSnapshot } from '../../net/snapshot/records.ts';
import type { Snapshot } from '../../net/snapshot/snapshot.ts';
import { wasFileRead } from '../../net/snapshot/snapshot.ts';
import { inTurn } from './in-turn.ts';
import { workbenchDatabase } from './workbench-database.ts';

const versionsOf = (origin: string): IDBKeyRange =>
  IDBKeyRange.bound([origin], [origin, Number.POSITIVE_INFINITY]);

// The worker and any number of pages write here.
const exclusively = <Result>(work: () => Promise<Result>): Promise<Result> => inTurn('history', work);

/** A damaged record still means that the site is watched, and its versions are kept apart from it. */
export async function watchOf(origin: string): Promise<Watch | null> {
  const stored = await (await workbenchDatabase()).get('watches', origin);
  if (stored === undefined) return null;
  return WATCH_FORMAT.read(stored) ?? newWatch(origin);
}

/** For a watched site, keeps the snapshot if it differs from the last one. An outage or a 403 is no version.
 * Resolves to the version that it follows, if it is new. */
export const recordVersion = (snapshot: Snapshot): Promise<Snapshot | null> =>
  exclusively(async () => {
    const { origin, fetchedAt, status } = snapshot;
    const watch = await watchOf(origin);
    if (!watch) return null;
    const database = await workbenchDatabase();
    const keys = await database.getAllKeys('versions', versionsOf(origin));
    const lastKey = keys.at(-1);
    const last = lastKey && VERSION_FORMAT.read(await database.get('versions', lastKey));
    const packed = packSnapshot(snapshot);
    const isSame = last?.snapshot.status === status && last.snapshot.body === packed.body;
    const isNew = wasFileRead(snapshot) && !isSame;
    const problem = wasFileRead(snapshot) ? null : { status, failure: snapshot.failure };

    const transaction = database.transaction(['watches', 'versions'], 'readwrite');
    const versions = transaction.objectStore('versions');
    await Promise.all([
      transaction.done,
      transaction.objectStore('watches').put(
        WATCH_FORMAT.stamp({
          ...watch,
          checkedAt: fetchedAt,
          problem,
          hasUnseenChange: watch.hasUnseenChange || (isNew && keys.length > 0),
          ...(isNew && keys.length > 0 && !watch.hasUnseenChange && { unseenSince: fetchedAt }),
        }),
        origin,
      ),
      ...(isNew
        ? [
            versions.put(VERSION_FORMAT.stamp({ snapshot: packed }), [origin, fetchedAt]),
            ...keys.slice(0, 1 - MOST_VERSIONS).map((key) => versions.delete(key)),
          ]
        : []),
    ]);
    return isNew && last ? unpackSnapshot(last.snapshot) : null;
  });

async function startWatching(origin: string): Promise<void> {
  const database = await workbenchDatabase();
  if (await watchOf(origin)) return;
  if ((await database.count('watches')) >= MOST_SITES)
    throw new Error(`At most ${formatNumber(MOST_SITES)} sites can be watched.`);
  await database.put('watches', WATCH_FORMAT.stamp(newWatch(origin)), origin);
}

export const historyStore: HistoryStore = {
  async watched() {
    const origins = await (await workbenchDatabase()).getAllKeys('watches');
    return (await Promise.all(origins.map(watchOf))).filter((watch) => watch !== null);
  },
  async versions(origin) {
    const stored = await (await workbenchDatabase()).getAll('versions', versionsOf(origin));
    return stored
      .flatMap((record) => VERSION_FORMAT.read(record) ?? [])
      .map(({ snapshot }) => unpackSnapshot(snapshot))
      .reverse();
  },
  async watch(snapshot) {
    await startWatching(snapshot.origin);
    await recordVersion(snapshot);
  },
  restore: (origin, versions) =>
    exclusively(async () => {
      await startWatching(origin);
      const { store, done } = (await workbenchDatabase()).transaction('versions', 'readwrite');
      await Promise.all(
        versions.map((version) =>
          store.put(VERSION_FORMAT.stamp({ snapshot: packSnapshot(version) }), [origin, version.fetchedAt]),
        ),
      );
      const keys = await store.getAllKeys(versionsOf(origin));
      await Promise.all([done, ...keys.slice(0, -MOST_VERSIONS).map((key) => store.delete(key))]);
      return Math.min(keys.length, MOST_VERSIONS);
    }),
  unwatch: (origin) =>
    exclusively(async () => {
      const database = await workbenchDatabase();
      await database.delete('versions', versionsOf(origin));
      await database.delete('watches', origin);
    }),
  markSeen: (origin) =>
    exclusively(async () => {
      const watch = await watchOf(origin);
      if (watch?.hasUnseenChange)
        await (await workbenchDatabase()).put(
          'watches',
          WATCH_FORMAT.stamp({ ...watch, hasUnseenChange: false }),
          origin,
        );
    }),
};
