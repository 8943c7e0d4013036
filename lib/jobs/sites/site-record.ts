import * as v from 'valibot';
import type { RecordFormat } from '../../base/storage/table.ts';
import { versionedFormat } from '../../base/storage/versioned.ts';
import { packSnapshot, SnapshotRecord, unpackSnapshot } from '../../net/snapshot/records.ts';
import type { Snapshot } from '../../net/snapshot/snapshot.ts';

export const MOST_SITES = 1000;

/** What is remembered of a site between checks, in the workbench and by `sites --state`. */
export interface SiteState {
  /** The last file that was read. An outage does not replace it. */
  lastRead: Snapshot | null;
  /** The latest check, if it read nothing. */
  failed: Snapshot | null;
  /** When a verdict or an AI signal was last seen to change. */
  changedAt: number | null;
}

export const UNCHECKED: SiteState = { lastRead: null, failed: null, changedAt: null };

const RECORD_FORMAT = versionedFormat(
  v.object({
    lastRead: v.nullable(SnapshotRecord),
    failed: v.nullable(SnapshotRecord),
    changedAt: v.nullable(v.number()),
  }),
);

export const SITE_FORMAT: RecordFormat<SiteState> = {
  stamp: ({ lastRead, failed, changedAt }) =>
    RECORD_FORMAT.stamp({
      lastRead: lastRead && packSnapshot(lastRead),
      failed: failed && packSnapshot(failed),
      changedAt,
    }),
  read(stored) {
    const record = RECORD_FORMAT.read(stored);
    if (!record) return null;
    const { lastRead, failed, changedAt } = record;
    return {
      lastRead: lastRead && unpackSnapshot(lastRead),
      failed: failed && unpackSnapshot(failed),
      changedAt,
    };
  },
};
