import * as v from 'valibot';
import { versionedFormat } from '../../base/storage/versioned.ts';
import type { SnapshotRecordV1 } from '../../net/snapshot/records.ts';
import { FailureRecord, SnapshotRecord, upgradeSnapshot } from '../../net/snapshot/records.ts';
import type { Snapshot } from '../../net/snapshot/snapshot.ts';

export const MOST_VERSIONS = 30;

const Watch = v.object({
  origin: v.string(),
  checkedAt: v.number(),
  /** Why the last check gave no version, if it did not. */
  problem: v.nullable(v.object({ status: v.nullable(v.number()), failure: v.nullable(FailureRecord) })),
  hasUnseenChange: v.boolean(),
  /** When the first version that the user has not seen was fetched. */
  unseenSince: v.optional(v.number()),
});

export type Watch = v.InferOutput<typeof Watch>;

export const WATCH_FORMAT = versionedFormat(Watch, [
  // Version 1 stored the problem as a sentence.
  (watch: { problem: string | null }) => ({
    ...watch,
    problem: watch.problem && {
      status: null,
      failure: { kind: 'network', code: 'stored_text', values: [watch.problem] },
    },
  }),
]);

export const VERSION_FORMAT = versionedFormat(v.object({ snapshot: SnapshotRecord }), [
  ({ snapshot }: { snapshot: SnapshotRecordV1 }) => ({ snapshot: upgradeSnapshot(snapshot) }),
]);

export const newWatch = (origin: string): Watch => ({
  origin,
  checkedAt: 0,
  problem: null,
  hasUnseenChange: false,
});

export interface HistoryStore {
  watched(): Promise<Watch[]>;
  /** Newest first. */
  versions(origin: string): Promise<Snapshot[]>;
  watch(snapshot: Snapshot): Promise<void>;
  /** Watches the site, and adds these to its versions. Resolves to how many it then has. */
  restore(origin: string, versions: Snapshot[]): Promise<number>;
  /** Also deletes its versions. */
  unwatch(origin: string): Promise<void>;
  markSeen(origin: string): Promise<void>;
}
