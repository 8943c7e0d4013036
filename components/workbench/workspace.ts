import type { UrlSet } from '../../lib/bulk/url-set.ts';
import type { WorkbenchClient } from '../../lib/client/workbench.ts';
import type { KnownCrawler } from '../../lib/crawlers/types.ts';
import type { OpenedSite } from '../../lib/drafts/open.ts';
import type { Policy } from '../../lib/policy/policy.ts';
import type { ReadingName } from '../../lib/robots/types.ts';
import type { Settings } from '../../lib/settings/settings.ts';
import type { DraftState } from './use-draft.ts';

export const VIEWS = ['draft', 'urls', 'inspect', 'logs', 'watch'] as const;
export type ViewName = (typeof VIEWS)[number];

/** What every view works on. */
export interface Workspace {
  client: WorkbenchClient;
  opened: OpenedSite;
  draft: DraftState;
  crawlers: KnownCrawler[];
  reading: ReadingName | null;
  urlSet: UrlSet;
  setUrlSet(set: UrlSet): void;
  /** Those of the user's URLs that the open site's file governs. */
  own: UrlSet;
  policy: Policy | null;
  /** A file that one view has passed to another. */
  handed: { view: ViewName; file: File } | null;
  show(view: ViewName, file?: File): void;
  settings: Settings;
}
