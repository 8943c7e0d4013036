import type { KnownCrawler } from '../../engine/crawlers/types.ts';
import type { Directive } from '../../engine/robots/directives.ts';
import type { Robots } from '../../engine/robots/parse.ts';
import type { Groups } from '../../engine/robots/structure.ts';
import type { ReadingName } from '../../engine/robots/types.ts';
import type { Snapshot } from '../../net/snapshot/snapshot.ts';
import type { SignalProblems } from '../signals/ai/signal-lines.ts';
import type { SignalSources } from '../signals/ai/statement.ts';
import type { LineEdit } from './finding.ts';
import type { OddLine } from './odd-lines.ts';

export interface Thresholds {
  /** A longer Crawl-delay is excessive. */
  maxCrawlDelaySeconds: number;
  /** The crawlers that a policy means to block, or to admit. */
  stated?: ReadonlySet<string>;
}

export const DEFAULT_THRESHOLDS: Thresholds = { maxCrawlDelaySeconds: 10 };

/** How the file was served. */
export interface ServingSubject {
  snapshot: Snapshot;
  robots: Robots | null;
}

/** What the file says. */
export interface FileSubject {
  robots: Robots;
  /** As a forgiving reader sees them, so that one typo does not set off other checks. */
  groups: Groups;
  rules: Directive[];
  /** The lines that some or all crawlers cannot read, each with its one cause. */
  oddLines: OddLine[];
  /** Lines that hold several directives. They are not among `rules` or `oddLines`. */
  joinedLines: LineEdit[];
  signals: SignalProblems;
  /** Whether a policy says how this crawler is to be treated, and so judges its block by itself. */
  isStated(token: string): boolean;
  textOf(line: number): string;
  thresholds: Thresholds;
}

/** How the file and one page bear on each other. */
export interface PageSubject extends SignalSources {
  robots: Robots;
  crawlers: readonly KnownCrawler[];
  reading: ReadingName | null;
}
