import type { FileNotice } from '../../answers/report/file-report.ts';
import type { Purpose } from '../../engine/crawlers/types.ts';
import type { Rule } from '../../engine/robots/types.ts';
import type { Identity } from './ranges.ts';

export const LOG_REPORT_VERSION = 1;

export interface Traffic {
  requests: number;
  bytes: number;
  /** Requests for a URL that the file disallows. One for robots.txt itself never is. */
  disallowed: number;
}

/** Its own three numbers count every line that claims this crawler. All below `identity` leaves impostors out. */
export interface CrawlerLog extends Traffic {
  token: string;
  /** Null for a bot that is in neither tier of the catalogue. */
  purpose: Purpose | null;
  identity: Record<Identity, Traffic>;
  statuses: Record<string, number>;
  rules: { rule: Rule; requests: number; samples: string[] }[];
  robotsTxt: { requests: number; statuses: Record<string, number> };
  /** Null if the file gives it none. `sooner` is null if the log's times cannot tell. */
  delay: { seconds: number; sooner: number | null } | null;
  /** What the draft disallows and the file does not, and the reverse. */
  draft: { requests: number; bytes: number; urls: number; opened: number } | null;
}

/** What a log says of crawlers. It holds nothing of any visitor. */
export interface LogReport {
  formatVersion: typeof LOG_REPORT_VERSION;
  /** Every line that is neither blank nor a header. The next five add up to it. */
  lines: number;
  unread: number;
  visitors: number;
  withoutUserAgent: number;
  otherHosts: number;
  botLines: number;
  /** With every address masked. */
  unreadSamples: string[];
  /** Files that ended in an error, such as damaged gzip. */
  problems: string[];
  /** The bots' requests for each host that the log names. */
  hosts: Record<string, number>;
  host: string | null;
  from: number | null;
  to: number | null;
  /** False if robots.txt could not be read, so that nothing was judged. */
  isJudged: boolean;
  /** What is unusual about robots.txt, and about the draft. */
  fileNotice: FileNotice | null;
  draftNotice: FileNotice | null;
  /** Requests that were judged by the file of their time, and not today's. */
  judgedByHistory: number;
  /** False once there were too many distinct URLs to count each. */
  areUrlsExact: boolean;
  /** The busiest first. */
  crawlers: CrawlerLog[];
  /** Requests by purpose in each step of time, without impostors'. */
  timeline: { stepMs: number; steps: { from: number; requests: Partial<Record<Purpose, number>> }[] };
}

export const canAnswer = ({ lines, unread, withoutUserAgent }: LogReport): boolean =>
  lines > unread + withoutUserAgent;

/** The requests that are charged to the crawler's operator. */
export const ownTraffic = (crawler: CrawlerLog, field: keyof Traffic): number =>
  crawler[field] - crawler.identity.impostor[field];
