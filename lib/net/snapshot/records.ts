import * as v from 'valibot';
import { versionedFormat } from '../../base/storage/versioned.ts';
import { fromBase64, toBase64 } from '../../base/text/bytes.ts';
import { FAILURE_KINDS, type Failure, type FailureKind, isFailureCode } from '../fetch/failure.ts';
import type { CacheEntry } from './freshness.ts';
import type { Snapshot } from './snapshot.ts';

// Snapshots as plain JSON, for storage, messages and exported files.

export const Base64 = v.pipe(v.string(), v.regex(/^[A-Za-z\d+/]*={0,2}$/));

export const FailureRecord = v.object({
  kind: v.picklist(FAILURE_KINDS),
  code: v.custom<Failure['code']>(isFailureCode),
  values: v.array(v.union([v.string(), v.number()])),
});

export const SnapshotRecord = v.object({
  origin: v.string(),
  url: v.string(),
  redirects: v.array(v.object({ url: v.string(), status: v.number(), location: v.string() })),
  status: v.nullable(v.number()),
  headers: v.array(v.tuple([v.string(), v.string()])),
  body: Base64,
  failure: v.nullable(FailureRecord),
  address: v.nullable(v.string()),
  fetchedAt: v.number(),
  usedLogin: v.optional(v.literal(true)),
});

export type SnapshotRecord = v.InferOutput<typeof SnapshotRecord>;

export interface SnapshotRecordV1 {
  failure: { kind: FailureKind; detail: string } | null;
}

/** Version 1 stored a failure as a sentence. */
export const upgradeSnapshot = ({ failure, ...rest }: SnapshotRecordV1): object => ({
  ...rest,
  failure: failure && { kind: failure.kind, code: 'stored_text', values: [failure.detail] },
});

const EntryRecord = v.object({
  snapshot: SnapshotRecord,
  lastGood: v.nullable(SnapshotRecord),
  failures: v.number(),
});

export type EntryRecord = v.InferOutput<typeof EntryRecord>;

const ENTRY_FORMAT = versionedFormat(EntryRecord, [
  (entry: { snapshot: SnapshotRecordV1; lastGood: SnapshotRecordV1 | null }) => ({
    ...entry,
    snapshot: upgradeSnapshot(entry.snapshot),
    lastGood: entry.lastGood && upgradeSnapshot(entry.lastGood),
  }),
]);

export const packSnapshot = (snapshot: Snapshot): SnapshotRecord => ({
  ...snapshot,
  headers: snapshot.headers.map(([name, value]) => [name, value]),
  body: toBase64(snapshot.body),
});

export const unpackSnapshot = (record: SnapshotRecord): Snapshot => ({
  ...record,
  body: fromBase64(record.body),
});

export const packEntry = ({ snapshot, lastGood, failures }: CacheEntry): EntryRecord =>
  ENTRY_FORMAT.stamp({
    snapshot: packSnapshot(snapshot),
    lastGood: lastGood && packSnapshot(lastGood),
    failures,
  });

export const unpackEntry = ({ snapshot, lastGood, failures }: EntryRecord): CacheEntry => ({
  snapshot: unpackSnapshot(snapshot),
  lastGood: lastGood && unpackSnapshot(lastGood),
  failures,
});

/** A damaged record counts as none: the file is simply fetched again. */
export function readEntry(stored: unknown): CacheEntry | undefined {
  const record = ENTRY_FORMAT.read(stored);
  return record ? unpackEntry(record) : undefined;
}
