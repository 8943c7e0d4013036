import type { KnownCrawler } from '../crawlers/types.ts';
import type { Fetched } from '../fetch/resource.ts';
import type { ReadingName } from '../robots/types.ts';
import type { Page } from '../signals/page.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';

/** All that a report is made from. */
export interface ReportInput {
  url: string;
  snapshot: Snapshot;
  /** The last real answer, while the file is unreachable. */
  lastGood?: Snapshot | null;
  /** The first is the primary. */
  crawlers: readonly KnownCrawler[];
  /** Null judges each crawler by its own reading. */
  reading: ReadingName | null;
  /** Absent when the page itself was not looked at. */
  page?: Page | null;
  /** Files that are fetched only on request. */
  extras?: { tdmrep: Fetched; llmsTxt: Fetched } | null;
  now: number;
}
