import browser, { type WebRequest } from 'webextension-polyfill';
import { summarise } from '../../report/summary.ts';
import { pausesOf } from '../../settings/paused-sites.ts';
import { chosenCrawlers, type Settings } from '../../settings/settings.ts';
import { packEntry } from '../../snapshot/records.ts';
import { parseWebUrl } from '../../url/parse.ts';
import { answer, FETCHED_CHANNEL, TAB_CHANNEL } from '../browser/messages.ts';
import { TAGS_CHANGED } from '../browser/page-access.ts';
import { WEB_SITES } from '../browser/permissions.ts';
import { WATCH_ALARM } from '../browser/watch-alarm.ts';
import { createLinkMenu, followLinkMenu } from '../browser/workbench-links.ts';
import { watchOf } from '../storage/history-store.ts';
import { settingsStore } from '../storage/settings-store.ts';
import { type Badges, createBadges, RETRY_ALARM } from './badges.ts';
import { keepFetcherOnInstall, loadFetcher } from './load-fetcher.ts';
import { createSnapshots, PRUNE_ALARM, type Snapshots } from './snapshots.ts';
import { createTabTracker, type TabTracker } from './tab-tracker.ts';
import { followNotifications, recheckWatched } from './watching.ts';

const STARTED = 'started';

/** Adds every listener before any `await`, or the event that woke the worker would be lost. */
export function startBackground(): void {
  let loaded = settingsStore.load();
  const settings = (): Promise<Settings> => loaded;
  const tabs = createTabTracker();
  const fetched = new BroadcastChannel(FETCHED_CHANNEL);
  const snapshots = createSnapshots(settings, async ({ snapshot }, isPrivate) => {
    badges.refreshOrigin(snapshot.origin, isPrivate);
    if (!isPrivate) await (await loadFetcher()).note(snapshot).catch(console.warn);
    fetched.postMessage(snapshot.origin);
  });
  const badges = createBadges(tabs, snapshots, settings);

  settingsStore.subscribe((changed) => {
    loaded = Promise.resolve(changed);
    badges.refreshAll();
  });
  followNavigation(tabs, badges, settings);
  followBrowser(snapshots, badges, settings);
  keepFetcherOnInstall();
  followLinkMenu();
  followNotifications();
  answerPages(tabs, snapshots, badges, settings);
}

function followNavigation(tabs: TabTracker, badges: Badges, settings: () => Promise<Settings>): void {
  const { webNavigation, webRequest } = browser;
  const channel = new BroadcastChannel(TAB_CHANNEL);
  function pageChanged(tabId: number): void {
    badges.refresh(tabId);
    channel.postMessage(tabId);
  }
  const pages: WebRequest.RequestFilter = { urls: WEB_SITES, types: ['main_frame'] };
  webRequest.onBeforeRedirect.addListener(tabs.redirected, pages);
  webRequest.onResponseStarted.addListener(
    async (details) => (await tabs.responded(details)) && pageChanged(details.tabId),
    pages,
    ['responseHeaders'],
  );
  webNavigation.onBeforeNavigate.addListener((details) => details.frameId === 0 && tabs.started(details));
  // A new document clears the badge, so this is the first moment at which it can be set.
  webNavigation.onCommitted.addListener((details) => {
    if (details.frameId !== 0) return;
    tabs.committed(details.tabId, details);
    badges.refresh(details.tabId, details);
  });
  webNavigation.onHistoryStateUpdated.addListener(
    ({ tabId, frameId }) => frameId === 0 && badges.refresh(tabId),
  );
  // Chromium's error pages never commit, but they do complete.
  browser.tabs.onUpdated.addListener((tabId, { status }) => status === 'complete' && badges.refresh(tabId));
  browser.tabs.onActivated.addListener(
    async ({ tabId }) => (await settings()).checkOnClick || badges.refresh(tabId),
  );
  browser.tabs.onRemoved.addListener((tabId) => {
    tabs.closed(tabId);
    badges.forget(tabId);
  });
  browser.runtime.onConnect.addListener((port) => {
    const tabId = port.sender?.tab?.id;
    if (port.name === TAGS_CHANGED && tabId !== undefined) pageChanged(tabId);
    port.disconnect();
  });
}

function followBrowser(snapshots: Snapshots, badges: Badges, settings: () => Promise<Settings>): void {
  const recheck = async (): Promise<void> => recheckWatched(snapshots, await settings());
  const start = (): void => {
    browser.storage.session.set({ [STARTED]: true }).catch(console.warn);
    badges.refreshAll();
    snapshots.prune();
    recheck();
    createLinkMenu();
  };
  browser.action.setBadgeTextColor({ color: '#ffffff' });
  // Enabling the extension fires neither event below, and a browser may drop alarms. The badge goes first.
  setTimeout(async () => {
    if (!(await browser.storage.session.get(STARTED))[STARTED]) return start();
    const alarms = (await browser.alarms.getAll()).map(({ name }) => name);
    if (!alarms.includes(PRUNE_ALARM)) snapshots.prune();
    if (!alarms.includes(WATCH_ALARM)) recheck();
  }, 500);
  browser.runtime.onStartup.addListener(start);
  browser.runtime.onInstalled.addListener(({ reason }) => {
    start();
    if (reason === 'install') browser.tabs.create({ url: browser.runtime.getURL('options.html?welcome') });
  });
  for (const event of [browser.permissions.onAdded, browser.permissions.onRemoved]) {
    event.addListener(() => {
      followNotifications();
      snapshots.accessChanged();
      badges.refreshAll();
    });
  }
  browser.alarms.onAlarm.addListener(({ name }) => {
    if (name === PRUNE_ALARM) snapshots.prune();
    if (name === WATCH_ALARM) recheck();
    if (name === RETRY_ALARM) badges.refreshAll({ active: true });
  });
  browser.windows.onRemoved.addListener(async () => {
    if (!(await browser.windows.getAll()).some(({ incognito }) => incognito)) await snapshots.clearPrivate();
  });
}

function answerPages(
  tabs: TabTracker,
  snapshots: Snapshots,
  badges: Badges,
  settings: () => Promise<Settings>,
): void {
  answer({
    async tab(tabId) {
      const tab = await tabs.describe(tabId).catch(() => Promise.reject(new Error('That tab is closed.')));
      const url = parseWebUrl(tab.url);
      const [cached, chosen] = await Promise.all([
        url && snapshots.peek({ origin: url.origin, isPrivate: tab.isPrivate }),
        settings(),
      ]);
      if (!url || !cached || pausesOf(chosen, url).length > 0) return { tab, summary: null };
      const page = { response: tab.response, document: badges.lastDocument(tab) };
      return {
        tab,
        document: page.document,
        summary: summarise({
          ...cached.entry,
          url: tab.url,
          crawlers: chosenCrawlers(chosen),
          reading: chosen.reading,
          page,
          now: Date.now(),
        }),
      };
    },
    async cached(request) {
      const cached = await snapshots.peek(request);
      return cached && packEntry(cached.entry);
    },
    async snapshot(request) {
      const entry = await snapshots.get(request);
      if (request.tabId !== undefined) badges.request(request.tabId).catch(console.warn);
      return packEntry(entry);
    },
    clearCache: snapshots.clear,
    hasUnseenChange: async (origin) => (await watchOf(origin))?.hasUnseenChange ?? false,
  });
}
