// What changes several records takes the tables of one transaction.

import { toBase64 } from '../../base/text/bytes.ts';
import { packSnapshot, unpackSnapshot } from '../../net/snapshot/records.ts';
import { type Snapshot, wasFileRead } from '../../net/snapshot/snapshot.ts';
import { differenceOf } from '../compare/changes.ts';
import { MOST_VERSIONS, newWatch, type SavedTables, type Watch } from './records.ts';

/** A damaged record still means that the site is watched. */
export const watchOf = async ({ watches }: SavedTables, origin: string): Promise<Watch | null> =>
  (await watches.get(origin)) ?? ((await watches.has(origin)) ? newWatch(origin) : null);

/** Newest first. */
export async function versionsOf({ versions }: SavedTables, origin: string): Promise<Snapshot[]> {
  const records = await Promise.all((await versions.keys(origin)).map(versions.get));
  return records.flatMap((record) => (record ? unpackSnapshot(record.snapshot) : [])).reverse();
}

/** Watches the site, and adds these to its versions. Resolves to how many it then has. */
export async function restoreVersions(
  { watches, versions }: SavedTables,
  origin: string,
  added: Snapshot[],
): Promise<number> {
  await watches.update(origin, (latest) => latest ?? newWatch(origin));
  for (const version of added)
    await versions.update([origin, version.fetchedAt], () => ({ snapshot: packSnapshot(version) }));
  const keys = await versions.keys(origin);
  for (const key of keys.slice(0, -MOST_VERSIONS)) await versions.update(key, () => null);
  return Math.min(keys.length, MOST_VERSIONS);
}

/**
 * For a watched site, keeps the snapshot if it differs from the last one. An outage or a 403 is no version.
 * Resolves to the version that it follows, if it is new.
 */
export async function recordVersion(tables: SavedTables, snapshot: Snapshot): Promise<Snapshot | null> {
  const { origin, fetchedAt, status, failure } = snapshot;
  const watch = await watchOf(tables, origin);
  if (!watch) return null;
  const lastKey = (await tables.versions.keys(origin)).at(-1);
  const last = lastKey && (await tables.versions.get(lastKey))?.snapshot;
  const isNew = wasFileRead(snapshot) && !(last?.status === status && last.body === toBase64(snapshot.body));
  const isChanged =
    isNew && lastKey && (!last || differenceOf(unpackSnapshot(last), snapshot) === 'directives');
  if (isNew) await restoreVersions(tables, origin, [snapshot]);
  await tables.watches.update(origin, () => ({
    ...watch,
    checkedAt: fetchedAt,
    problem: wasFileRead(snapshot) ? null : { status, failure },
    ...(isChanged && !watch.hasUnseenChange && { hasUnseenChange: true, unseenSince: fetchedAt }),
  }));
  return isNew && last ? unpackSnapshot(last) : null;
}

/** Also deletes its versions. */
export async function unwatch({ watches, versions }: SavedTables, origin: string): Promise<void> {
  for (const key of await versions.keys(origin)) await versions.update(key, () => null);
  await watches.update(origin, () => null);
}

export const markSeen = ({ watches }: SavedTables, origin: string): Promise<unknown> =>
  watches.update(origin, (latest) =>
    latest?.hasUnseenChange ? { ...latest, hasUnseenChange: false } : latest,
  );
