import { describeFailure } from '../fetch/failure-wording.ts';
import { packSnapshot } from '../snapshot/records.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';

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
