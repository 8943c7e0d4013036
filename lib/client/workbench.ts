import type { DraftStore } from '../drafts/records.ts';
import type { HistoryStore } from '../history/records.ts';
import type { RunJob } from './jobs.ts';
import type { SiteClient } from './pages.ts';

export interface WorkbenchClient extends SiteClient {
  resources(tabId: number): Promise<string[]>;
  drafts: DraftStore;
  history: HistoryStore;
  runJob: RunJob;
}
