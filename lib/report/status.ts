import type { Outcome } from '../robots/types.ts';
import type { Indexing } from '../signals/indexing.ts';
import { isUnreachable } from '../snapshot/snapshot.ts';
import type { FileReport } from './file-report.ts';

/** `allowed_by_default`: only because crawlers could make nothing of the file. */
export type PageStatus =
  'file_unreachable' | 'unconfirmed' | 'blocked' | 'noindex' | 'allowed_by_default' | 'allowed';

/** What the badge and the popup's card both show for the primary crawler. */
export function pageStatusOf(
  { outcome, indexing }: { outcome: Outcome; indexing: Indexing | null },
  { state, notice }: Pick<FileReport, 'state' | 'notice'>,
): PageStatus {
  if (isUnreachable(state)) return 'file_unreachable';
  if (outcome !== 'allowed') return outcome === 'disallowed' ? 'blocked' : outcome;
  if (indexing?.state === 'noindex') return 'noindex';
  return notice && state !== 'missing' ? 'allowed_by_default' : 'allowed';
}
