import browser, { type WebRequest } from 'webextension-polyfill';
import { firewallIn } from '../../answers/signals/walls.ts';
import { sameUrl } from '../../base/url/identity.ts';
import { hasWebScheme } from '../../base/url/parse.ts';
import { isSuccess } from '../../net/fetch/resource.ts';
import { TAGS_CHANGED } from '../browser/page-access.ts';
import { WEB_SITES } from '../browser/permissions.ts';
import { loadFetcher } from './load-fetcher.ts';
import type { Services } from './services.ts';
import type { Commit } from './tab-tracker.ts';

type Frame = Commit & { tabId: number; frameId: number };

/** Keeps what is known of each tab, and its badge, in step with its page. */
export function followNavigation({ tabs, badges, evidence, passwords, settings }: Services): void {
  const { webNavigation, webRequest } = browser;

  async function markCrawlerTab(tabId: number): Promise<void> {
    const { asCrawler } = await tabs.notes(tabId);
    if (asCrawler) await (await loadFetcher()).crawlerTab.mark(tabId, asCrawler);
  }

  /** What a crawler's tab shows is evidence about the tab that it was opened from. */
  async function readCrawlerTab(tabId: number): Promise<void> {
    const { asCrawler } = await tabs.notes(tabId);
    const tab = asCrawler && (await tabs.describe(tabId));
    if (!asCrawler || !tab || !sameUrl(tab.url, asCrawler.source.url)) return;
    const view = await (await loadFetcher()).crawlerTab.read(tab, asCrawler.token);
    const { response } = await tabs.describe(tabId);
    const known = await evidence.of(asCrawler.source);
    if (
      !view ||
      !known ||
      !isSuccess(response?.status ?? null) ||
      firewallIn({ response, document: view.document })
    )
      return;
    await evidence.add(asCrawler.source, { ...known, view });
    await badges.refresh(asCrawler.source.id);
  }

  function committed(commit: Frame): void {
    evidence.forget(commit.tabId);
    tabs.committed(commit.tabId, commit);
    badges.refresh(commit.tabId, { commit });
    if (hasWebScheme(commit.url)) markCrawlerTab(commit.tabId).catch(() => {});
  }

  function pageChanged(tabId: number): void {
    badges.refresh(tabId);
    // A tab that cannot be read gives no evidence.
    readCrawlerTab(tabId).catch(() => {});
  }

  /** Events keep their order, since each waits for the same promise. */
  const withConsent =
    <Details>(listener: (details: Details) => unknown) =>
    (details: Details): void =>
      void settings().then(({ hasConsented }) => hasConsented && listener(details));
  const inTopFrame = <Details extends Frame>(
    listener: (details: Details) => unknown,
  ): ((details: Details) => void) =>
    withConsent((details: Details) => details.frameId === 0 && listener(details));

  const pages: WebRequest.RequestFilter = { urls: WEB_SITES, types: ['main_frame'] };
  webRequest.onBeforeRedirect.addListener(withConsent(tabs.redirected), pages);
  // Without `extraHeaders`, Chromium hides a 401 that it answers by itself.
  webRequest.onHeadersReceived.addListener(withConsent(passwords.noteHeaders), pages, [
    'responseHeaders',
    ...(import.meta.env.FIREFOX ? [] : ['extraHeaders' as 'responseHeaders']),
  ]);
  webRequest.onResponseStarted.addListener(
    withConsent(
      async (details: WebRequest.OnResponseStartedDetailsType) =>
        (await tabs.responded(details)) && badges.refresh(details.tabId),
    ),
    pages,
    ['responseHeaders'],
  );
  webNavigation.onBeforeNavigate.addListener(inTopFrame(tabs.started));
  // A new document clears the badge, so this is the first moment at which it can be set.
  webNavigation.onCommitted.addListener(inTopFrame(committed));
  // What a click has found must not outlast its page, with or without consent.
  webNavigation.onCommitted.addListener(({ frameId, tabId }) => frameId === 0 && evidence.forget(tabId));
  // Chromium's error pages never commit. Firefox reports errors for pages that load well.
  if (!import.meta.env.FIREFOX)
    webNavigation.onErrorOccurred.addListener(
      inTopFrame((details: Frame & { error?: string }) =>
        details.error === 'net::ERR_ABORTED' ? pageChanged(details.tabId) : committed(details),
      ),
    );
  webNavigation.onCompleted.addListener(inTopFrame(({ tabId }) => pageChanged(tabId)));
  webNavigation.onHistoryStateUpdated.addListener(
    inTopFrame((movedTo) => badges.refresh(movedTo.tabId, { movedTo })),
  );
  browser.tabs.onActivated.addListener(
    async ({ tabId }) => (await settings()).checkOnClick || badges.refresh(tabId),
  );
  browser.tabs.onRemoved.addListener(async (tabId) => {
    const { asCrawler } = await tabs.notes(tabId);
    evidence.forget(tabId);
    tabs.closed(tabId);
    badges.forget(tabId);
    if (asCrawler) await (await loadFetcher()).crawlerTab.release(tabId);
  });
  browser.runtime.onConnect.addListener((port) => {
    const tabId = port.sender?.tab?.id;
    if (port.name === TAGS_CHANGED && tabId !== undefined) pageChanged(tabId);
    port.disconnect();
  });
}
