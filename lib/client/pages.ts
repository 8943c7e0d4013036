// What the screens may ask of the browser. `lib/extension` provides it; component tests fake it.

import type { Referrer } from '../fetch/resource.ts';
import type { Network } from '../fetch/transport.ts';
import type { ReportSummary } from '../report/summary.ts';
import type { Settings } from '../settings/settings.ts';
import type { PageDocument, PageResponse } from '../signals/page.ts';
import type { CacheEntry } from '../snapshot/freshness.ts';

export interface SettingsClient {
  load(): Promise<Settings>;
  /** Applies to the latest settings. Rejects, and changes nothing, if a value is wrong. */
  update(change: (settings: Settings) => Partial<Settings>): Promise<void>;
  /** Returns the function that ends the subscription. */
  subscribe(listener: (settings: Settings) => void): () => void;
}

export interface Tab {
  id: number;
  /** Empty where the browser does not tell. */
  url: string;
  isPrivate: boolean;
  response: PageResponse | null;
}

export interface OpenedTab {
  tab: Tab;
  /** Null unless the file is cached. */
  summary: ReportSummary | null;
  /** As the worker last read it. */
  document?: PageDocument | null;
}

export interface SnapshotRequest {
  origin: string;
  isPrivate: boolean;
  /** Revalidate a copy that is older, even within the cache life. */
  maxAgeMs?: number;
  force?: boolean;
  namedBy?: Referrer;
  /** The tab that the user asked about, whose badge then shows even in on-click mode. */
  tabId?: number;
}

export interface PageLinkTarget {
  url: string;
  rel: string;
}

export interface SiteClient {
  settings: SettingsClient;
  /** The tab named in the page's address, else the active one. */
  tab(): Promise<OpenedTab>;
  /** Fresh or not; it never fetches. */
  cached(request: SnapshotRequest): Promise<CacheEntry | null>;
  snapshot(request: SnapshotRequest): Promise<CacheEntry>;
  /** Outside the cache, and only ever at the user's request. */
  network: Network;
  links(tabId: number): Promise<PageLinkTarget[]>;
  /** Must follow a click. */
  requestAccess(): Promise<boolean>;
  openOptions(): void;
}

export interface PopupClient extends SiteClient {
  document(tab: Tab): Promise<PageDocument | null>;
  /** Takes a label for each of `links`, or null for none. An empty list removes the outlines. */
  outline(tabId: number, labels: (string | null)[]): Promise<void>;
  outlinedLabels(tabId: number): Promise<string[]>;
  text(tabId: number): Promise<string | null>;
  /** Must follow a click. Absent in the side panel itself. */
  openSidePanel?(tabId: number): Promise<void>;
  openWorkbench(tabId: number, view?: string): void;
  /** Whether a watched site has changed since the user last looked. */
  hasUnseenChange(origin: string): Promise<boolean>;
}

export interface OptionsClient {
  settings: SettingsClient;
  clearCache(): Promise<void>;
  hasAccess(): Promise<boolean>;
  requestAccess(): Promise<boolean>;
  /** The keys that open the popup, if any are assigned. */
  shortcut(): Promise<string | null>;
}
