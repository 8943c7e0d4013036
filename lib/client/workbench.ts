import type { DraftStore } from '../jobs/drafts/records.ts';
import type { UrlSet } from '../jobs/inputs/url-set.ts';
import type { LogOptions, ReadLogs } from '../jobs/logs/read-logs.ts';
import type { StoredPolicy } from '../jobs/policy/stored-policy.ts';
import type { HistoryStore } from '../jobs/sites/records.ts';
import type { SiteState } from '../jobs/sites/site-record.ts';
import type { Snapshot } from '../net/snapshot/snapshot.ts';
import type { JobControl, RunJob } from './jobs.ts';
import type { SiteClient } from './pages.ts';

export type LogsRequest = LogOptions & { files: File[] };

export interface SiteStore {
  all(): Promise<Map<string, SiteState>>;
  /** All or nothing. */
  add(origins: string[]): Promise<void>;
  record(snapshot: Snapshot): Promise<SiteState | null>;
  /** With its draft, URLs and history. */
  remove(origin: string): Promise<void>;
  urls(origin: string): Promise<UrlSet>;
  saveUrls(origin: string, set: UrlSet): Promise<void>;
  policy(): Promise<StoredPolicy>;
  savePolicy(policy: StoredPolicy): Promise<void>;
}

export interface WorkbenchClient extends SiteClient {
  /** The page itself is in a private window. */
  isPrivate: boolean;
  sites: SiteStore;
  /** The sites of the tabs that are open, private ones aside. */
  openOrigins(): Promise<string[]>;
  /** Must follow a click. */
  requestNotifications(): Promise<boolean>;
  resources(tabId: number): Promise<string[]>;
  drafts: DraftStore;
  history: HistoryStore;
  runJob: RunJob;
  /** Off the page's thread. Progress is in bytes. */
  readLogs(request: LogsRequest, control: JobControl): Promise<ReadLogs>;
}
