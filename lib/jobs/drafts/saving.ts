import { sameBytes, toBase64 } from '../../base/text/bytes.ts';
import { messageOf } from '../../base/text/phrases.ts';
import { NO_SITE } from '../../net/snapshot/snapshot.ts';
import type { OpenedSite } from './open.ts';
import type { DraftStore } from './records.ts';

/** Pasted text exists nowhere else, and so is kept even unedited. */
export const isWorthKeeping = ({ origin, base }: OpenedSite, bytes: Uint8Array): boolean =>
  origin === NO_SITE ? bytes.length > 0 : !sameBytes(bytes, base);

/** The live file that the draft was started from. Once reverted, a draft starts again from today's. */
export const startingPoint = (
  { base }: OpenedSite,
  earlier: Uint8Array | undefined,
  bytes: Uint8Array,
): Uint8Array => (earlier && !sameBytes(bytes, base) ? earlier : base);

/** Saves the draft, or removes it if it says nothing new. Resolves to why that failed, or to null. */
export async function storeDraft(
  store: DraftStore,
  opened: OpenedSite,
  { bytes, startedFrom }: { bytes: Uint8Array; startedFrom: Uint8Array },
): Promise<string | null> {
  if (opened.isPrivate) return null;
  try {
    if (!isWorthKeeping(opened, bytes)) await store.remove(opened.origin);
    else
      await store.save(opened.origin, {
        body: toBase64(bytes),
        base: toBase64(startedFrom),
        savedAt: Date.now(),
      });
    return null;
  } catch (error) {
    return (error as Error)?.name === 'QuotaExceededError'
      ? 'the browser’s storage is full'
      : messageOf(error);
  }
}
