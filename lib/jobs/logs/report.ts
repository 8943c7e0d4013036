import type { FileNotice } from '../../answers/report/file-report.ts';
import type { Purpose } from '../../engine/crawlers/types.ts';
import type { Rule } from '../../engine/robots/types.ts';
import type { Identity } from './addresses.ts';

export const LOG_REPORT_VERSION = 1;

export interface Traffic {
  requests: number;
  /** Null if the log gives no size for any of the crawler's requests. */
  bytes: number | null;
  /** Requests for a URL that the file disallows. One for robots.txt itself never is. */
  disallowed: number;
}

/** Its own three numbers count every line that claims this crawler. All below `identity` leaves impostors out. */
export interface CrawlerLog extends Traffic {
  token: string;
  /** Null for a bot that is in neither tier of the catalogue. */
  purpose: Purpose | null;
  /** The AI product that it serves. */
  product: string | null;
  requestsWithoutSize: number;
  identity: Record<Identity, Traffic>;
  /** Its operator's addresses were at hand, to check against. */
  hasRanges: boolean;
  statuses: Record<string, number>;
  rules: { rule: Rule; requests: number; samples: string[] }[];
  robotsTxt: { requests: number; statuses: Record<string, number> };
  /** Null if the file gives it none. `sooner` is null if the log's times cannot tell. */
  delay: { seconds: number; sooner: number | null } | null;
  /** What the draft disallows and the file does not, and the reverse. */
  draft: { requests: number; bytes: number | null; urls: number; opened: number } | null;
}

/** A reason to think that the log was misread. */
export interface Doubt {
  id: 'damaged' | 'unread' | 'no_user_agents' | 'odd_paths' | 'other_host';
  /** A clause. */
  text: string;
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
  /** A Worker's own fetches, which are not among the lines. */
  subrequests: number;
  /** The first three lines of bots, as they were understood. */
  sampleRows: {
    time: number | null;
    bot: string;
    host: string;
    path: string;
    status: string;
    bytes: number | null;
  }[];
  doubts: Doubt[];
  /** The URLs that gave known crawlers an error or a redirect, the most requested first. */
  failures: { path: string; status: number; requests: number; tokens: string[] }[];
  /** With every address masked. */
  unreadSamples: string[];
  /** Files that ended in an error, such as damaged gzip. */
  problems: string[];
  /** The bots' requests for each host that the log names. */
  hosts: Record<string, number>;
  host: string | null;
  from: number | null;
  to: number | null;
  /** False if robots.txt was not given or could not be read, so that nothing was judged. */
  isJudged: boolean;
  hasRobots: boolean;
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
export const ownTraffic = (crawler: Omit<CrawlerLog, 'draft'>, field: keyof Traffic): number =>
  (crawler[field] ?? 0) - (crawler.identity.impostor[field] ?? 0);
