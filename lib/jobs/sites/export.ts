import * as v from 'valibot';
import { messageOf } from '../../base/text/phrases.ts';
import { decodeUserFile } from '../../base/text/user-file.ts';
import { parseWebUrl } from '../../base/url/parse.ts';
import { createFailure, type Failure } from '../../net/fetch/failure.ts';
import { describeFailure } from '../../net/fetch/failure-wording.ts';
import { MOST_REDIRECTS } from '../../net/fetch/resource.ts';
import { packSnapshot, SnapshotRecord, unpackSnapshot } from '../../net/snapshot/records.ts';
import type { Snapshot } from '../../net/snapshot/snapshot.ts';

const HISTORY_EXPORT_VERSION = 1;

/** A site's versions as a JSON file, each with its exact bytes and its readable text. */
export function exportHistory(origin: string, versions: Snapshot[]): string {
  const exported = versions.map((version) => ({
    ...packSnapshot(version),
    failure: version.failure && { ...version.failure, detail: describeFailure(version.failure) },
    text: new TextDecoder().decode(version.body),
  }));
  return JSON.stringify({ formatVersion: HISTORY_EXPORT_VERSION, origin, versions: exported }, null, 2);
}

export const LARGEST_HISTORY_FILE = 64 * 1024 * 1024;

// The first release wrote a failure without a code. Only one kind counts as a version: too many redirects.
const Exported = v.object({
  origin: v.string(),
  versions: v.array(v.object({ ...SnapshotRecord.entries, failure: v.unknown() })),
});

/** Throws an error that says why the file is no history. */
export function importHistory(bytes: Uint8Array): { origin: string; versions: Snapshot[] } {
  if (bytes.length > LARGEST_HISTORY_FILE)
    throw new Error('The file is over 64 MiB, too large to be a history export.');
  let record: { formatVersion?: unknown } | null;
  try {
    record = JSON.parse(decodeUserFile(bytes));
  } catch (error) {
    throw new Error(`The file is not valid JSON: ${messageOf(error)}`);
  }
  if (Number(record?.formatVersion) > HISTORY_EXPORT_VERSION)
    throw new Error('The file is from a newer version. Update Robots Inspector to open it.');
  const { success, output, issues } = v.safeParse(Exported, record);
  if (!success || parseWebUrl(output.origin)?.origin !== output.origin)
    throw new Error(
      `The file is not a history export: its “${(issues && v.getDotPath(issues[0])) ?? 'origin'}” is missing or wrong.`,
    );
  const { origin, versions } = output;
  const failureOf = (failure: unknown): Failure | null =>
    failure ? createFailure('too_many_redirects', MOST_REDIRECTS) : null;
  return {
    origin,
    versions: versions.map((version) =>
      unpackSnapshot({ ...version, origin, failure: failureOf(version.failure) }),
    ),
  };
}
