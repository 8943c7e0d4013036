import type { DraftStore } from '../../lib/client/draft-store.ts';
import type { UrlListStore } from '../../lib/client/url-list-store.ts';
import type { WorkbenchClient } from '../../lib/client/workbench.ts';
import type { KnownCrawler } from '../../lib/engine/crawlers/types.ts';
import type { ReadingName } from '../../lib/engine/robots/types.ts';
import type { OpenedSite } from '../../lib/jobs/drafts/open.ts';
import type { UrlSet } from '../../lib/jobs/inputs/url-set.ts';
import type { Policy } from '../../lib/jobs/policy/policy.ts';
import type { Settings } from '../../lib/settings/settings.ts';

export const VIEWS = ['draft', 'urls', 'inspect', 'logs', 'watch'] as const;
export type ViewName = (typeof VIEWS)[number];

/** What every view works on. */
export interface Workspace {
  client: WorkbenchClient;
  opened: OpenedSite;
  draft: DraftStore;
  crawlers: KnownCrawler[];
  reading: ReadingName | null;
  urls: UrlListStore;
  /** Those of the user's URLs that the open site's file governs. */
  own: UrlSet;
  policy: Policy | null;
  /** A file that one view has passed to another. */
  handed: { view: ViewName; file: File } | null;
  show(view: ViewName, file?: File): void;
  settings: Settings;
}
