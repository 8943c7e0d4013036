import browser from 'webextension-polyfill';
import type { Tab } from '../../client/pages.ts';
import { type Badge, badgeFor, noBadge } from '../../report/badge.ts';
import { pausesOf } from '../../settings/paused-sites.ts';
import { chosenCrawlers, type Settings } from '../../settings/settings.ts';
import type { PageDocument } from '../../signals/page.ts';
import { blankDocument } from '../../signals/page.ts';
import { MINUTE, staleAt } from '../../snapshot/freshness.ts';
import { parseWebUrl } from '../../url/parse.ts';
import { documentOf } from '../browser/page-access.ts';
import type { Snapshots } from './snapshots.ts';
import type { Commit, TabTracker } from './tab-tracker.ts';

export const RETRY_ALARM = 'retry';

const CLICK_TO_CHECK = 'Click to check this page.';

export interface Badges {
  /** `commit` is a new document that has just arrived. */
  refresh(tabId: number, commit?: Commit): Promise<void>;
  /** The user has opened the popup on this tab. */
  request(tabId: number): Promise<void>;
  /** Brings the other tabs of an origin up to date with a new snapshot. */
  refreshOrigin(origin: string, isPrivate: boolean): Promise<void>;
  refreshAll(which?: { active?: boolean }): Promise<void>;
  /** What the tab's document said when its badge was last set, if this worker did that. */
  lastDocument(tab: Tab): PageDocument | null;
  forget(tabId: number): void;
}

async function paint(tabId: number, { text, colour, title }: Badge): Promise<void> {
  await Promise.all([
    browser.action.setBadgeText({ tabId, text }),
    browser.action.setBadgeBackgroundColor({ tabId, color: colour }),
    browser.action.setTitle({ tabId, title: `Robots Inspector\n${title}` }),
  ]);
}

export function createBadges(
  tabs: TabTracker,
  snapshots: Snapshots,
  currentSettings: () => Promise<Settings>,
): Badges {
  // Only a tab's latest refresh may paint, so a slow answer never lands on a newer page.
  const running = new Map<number, object>();
  const documents = new Map<number, PageDocument | null>();

  async function whyNotChecked(tab: Tab, url: URL, settings: Settings): Promise<string | null> {
    if (pausesOf(settings, url).length > 0) return 'Paused on this site.';
    return settings.checkOnClick && !(await tabs.wasClicked(tab)) ? CLICK_TO_CHECK : null;
  }

  async function check(
    tabId: number,
    commit: Commit | undefined,
    show: (badge: Badge) => Promise<void>,
  ): Promise<void> {
    const [tab, settings] = await Promise.all([tabs.describe(tabId, commit), currentSettings()]);
    const url = parseWebUrl(tab.url);
    const reason = url ? await whyNotChecked(tab, url, settings) : 'This is not a web page.';
    if (!url || reason) return show(noBadge(reason as string));

    const request = { origin: url.origin, isPrivate: tab.isPrivate };
    const cached = await snapshots.peek(request);
    // In this mode only the popup fetches, and the badge shows what it last got.
    const known = cached?.isFresh || settings.checkOnClick ? cached?.entry : undefined;
    if (!known && settings.checkOnClick) return show(noBadge(CLICK_TO_CHECK));
    if (!known) {
      await show(noBadge('Checking robots.txt…'));
      // Should the worker be stopped in mid-fetch, this wakes it to finish.
      retryAt(Date.now() + MINUTE / 2);
    }
    const entry = known ?? (await snapshots.get(request));
    if (!settings.checkOnClick && entry.failures > 0 && entry.snapshot.failure?.kind !== 'no_permission')
      retryAt(staleAt(entry, 0));

    const badgeWith = (document: PageDocument | null): Badge =>
      badgeFor({
        url: tab.url,
        snapshot: entry.snapshot,
        crawlers: chosenCrawlers(settings),
        reading: settings.reading,
        page: { response: tab.response, document },
        now: Date.now(),
      });
    // The tags take a round trip to the page, which may be busy. So a badge that they may yet change comes first.
    if (commit) documents.delete(tabId);
    if (commit || !known) await show(badgeWith(blankDocument(tab.url)));
    const document = await documentOf(tab);
    documents.set(tabId, document);
    await show(badgeWith(document));
  }

  async function refresh(tabId: number, commit?: Commit): Promise<void> {
    const turn = {};
    running.set(tabId, turn);
    try {
      await check(tabId, commit, async (badge) => {
        if (running.get(tabId) === turn) await paint(tabId, badge);
      });
    } catch (error) {
      // A tab may close at any step, and then needs no badge.
      if (await browser.tabs.get(tabId).catch(() => null)) throw error;
    } finally {
      if (running.get(tabId) === turn) running.delete(tabId);
    }
  }

  async function refreshWhere(
    query: browser.Tabs.QueryQueryInfoType,
    wanted: (tab: browser.Tabs.Tab) => boolean,
  ): Promise<void> {
    const open = await browser.tabs.query({ ...query, discarded: false });
    await Promise.all(open.map((tab) => tab.id !== undefined && wanted(tab) && refresh(tab.id)));
  }

  return {
    refresh,
    async request(tabId) {
      tabs.clicked(await tabs.describe(tabId));
      await refresh(tabId);
    },
    refreshOrigin: (origin, isPrivate) =>
      refreshWhere({}, ({ url = '', incognito }) => incognito === isPrivate && url.startsWith(`${origin}/`)),
    refreshAll: (which = {}) => refreshWhere(which, () => true),
    lastDocument: ({ id, url }) => (documents.get(id)?.url === url && documents.get(id)) || null,
    forget(tabId) {
      running.delete(tabId);
      documents.delete(tabId);
    },
  };
}

async function retryAt(when: number): Promise<void> {
  const earlier = await browser.alarms.get(RETRY_ALARM);
  if (!earlier || earlier.scheduledTime > when) await browser.alarms.create(RETRY_ALARM, { when });
}
