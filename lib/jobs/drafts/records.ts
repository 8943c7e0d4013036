import * as v from 'valibot';
import { versionedFormat } from '../../base/storage/versioned.ts';
import { toBase64 } from '../../base/text/bytes.ts';
import { Base64 } from '../../net/snapshot/records.ts';

const DraftRecord = v.object({
  body: Base64,
  /** The file that the draft started from. */
  base: Base64,
  savedAt: v.number(),
});

export type DraftRecord = v.InferOutput<typeof DraftRecord>;

export const DRAFT_FORMAT = versionedFormat(DraftRecord);

export const draftRecord = (body: Uint8Array, base: Uint8Array): DraftRecord => ({
  body: toBase64(body),
  base: toBase64(base),
  savedAt: Date.now(),
});
