import type { KnownCrawler } from '../../engine/crawlers/types.ts';
import type { Fetched } from '../../net/fetch/resource.ts';
import type { Snapshot } from '../../net/snapshot/snapshot.ts';
import type { DiagnosisInput } from '../diagnosis/types.ts';

/** All that a report is made from. */
export interface ReportInput extends DiagnosisInput {
  /** The last real answer, while the file is unreachable. */
  lastGood?: Snapshot | null;
  /** The first is the primary. */
  crawlers: readonly KnownCrawler[];
  /** Files that are fetched only on request. */
  extras?: { tdmrep: Fetched; llmsTxt: Fetched } | null;
}
