import type { WorkbenchClient } from '../../lib/client/workbench.ts';
import type { KnownCrawler } from '../../lib/crawlers/types.ts';
import type { OpenedSite } from '../../lib/drafts/open.ts';
import type { ReadingName } from '../../lib/robots/types.ts';
import type { Settings } from '../../lib/settings/settings.ts';
import type { DraftState } from './use-draft.ts';

/** What every view works on. */
export interface Workspace {
  client: WorkbenchClient;
  opened: OpenedSite;
  draft: DraftState;
  crawlers: KnownCrawler[];
  reading: ReadingName | null;
  /** The user's URLs that the open site's file governs. */
  ownUrls: string[];
  settings: Settings;
}
