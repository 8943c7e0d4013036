import * as v from 'valibot';
import { versionedFormat } from '../../base/storage/versioned.ts';
import { Base64 } from '../../net/snapshot/records.ts';

const DraftRecord = v.object({
  body: Base64,
  /** The file that the draft started from. */
  base: Base64,
  savedAt: v.number(),
});

export type DraftRecord = v.InferOutput<typeof DraftRecord>;

export const DRAFT_FORMAT = versionedFormat(DraftRecord);

export interface DraftStore {
  /** A damaged record is set aside, not deleted, and the promise rejects to say so. */
  load(site: string): Promise<DraftRecord | null>;
  save(site: string, draft: DraftRecord): Promise<void>;
  remove(site: string): Promise<void>;
  sites(): Promise<string[]>;
}
