import type { PolicyStore } from '../../lib/client/policy-store.ts';
import type { SiteSession } from '../../lib/client/site-session.ts';
import type { WorkbenchClient } from '../../lib/client/workbench.ts';
import type { KnownCrawler } from '../../lib/engine/crawlers/types.ts';
import type { ReadingName } from '../../lib/engine/robots/types.ts';
import type { OpenedSite } from '../../lib/jobs/drafts/open.ts';
import type { UrlSet } from '../../lib/jobs/inputs/url-set.ts';
import type { Policy } from '../../lib/jobs/policy/policy.ts';
import type { Settings } from '../../lib/settings/settings.ts';

export type ViewName = 'pages' | 'draft' | 'compare' | 'logs';

/** The view that each address leads to. `#site` also starts a check of the whole site. */
export const VIEW_AT = new Map<string, ViewName>([
  ['#pages', 'pages'],
  ['#site', 'pages'],

  ['#compare', 'compare'],

  ['#logs', 'logs'],
]);

/** What every view works on. */
export interface Workspace
  extends Pick<SiteSession, 'site' | 'draft' | 'urls' | 'check' | 'notes' | 'pages' | 'recheck'> {
  client: WorkbenchClient;
  opened: OpenedSite;
  crawlers: KnownCrawler[];
  reading: ReadingName | null;
  /** Those of `pages` that the open site's file governs. */
  own: UrlSet;
  /** The list's column that the user has chosen to rank by. */
  weightName: string | undefined;
  setWeightName(name: string): void;
  policy: Policy | null;
  policies: PolicyStore;
  /** A file that one view has passed to another. */
  handed: { view: ViewName; file: File } | null;
  show(view: ViewName, file?: File): void;
  settings: Settings;
}
