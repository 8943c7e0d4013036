import browser, { type WebNavigation, type WebRequest } from 'webextension-polyfill';
import type { Tab } from '../../client/pages.ts';
import { PAGE_HEADERS } from '../../signals/page.ts';
import { withoutFragment, withoutLogin } from '../../url/parse.ts';
import { headerList } from '../browser/request-watch.ts';
import {
  type NavigationLog,
  onCommit,
  onRedirect,
  onResponse,
  onStart,
  readLog,
  responseFor,
} from './navigation-log.ts';

export interface Commit {
  url: string;
  documentId?: string;
  transitionQualifiers?: string[];
}

/** What the worker knows of each tab. It lives in session storage, since the worker may be stopped. */
export interface TabTracker {
  started(details: WebNavigation.OnBeforeNavigateDetailsType): void;
  redirected(details: WebRequest.OnBeforeRedirectDetailsType): void;
  /** Resolves to whether the response belongs to the document that is already showing. */
  responded(details: WebRequest.OnResponseStartedDetailsType): Promise<boolean>;
  committed(tabId: number, commit: Commit): void;
  closed(tabId: number): void;
  /** The user has opened the popup on this page. */
  clicked(tab: Tab): void;
  wasClicked(tab: Tab): Promise<boolean>;
  /** Given the commit that has just happened, it needs no round trip to the browser. */
  describe(tabId: number, commit?: Commit): Promise<Tab>;
}

const keyOf = (tabId: number): string => `tab:${tabId}`;

export function createTabTracker(): TabTracker {
  const logs = new Map<number, Promise<NavigationLog>>();
  const privacy = new Map<number, boolean>();

  function logOf(tabId: number): Promise<NavigationLog> {
    const log =
      logs.get(tabId) ??
      browser.storage.session.get(keyOf(tabId)).then((stored) => readLog(stored[keyOf(tabId)]));
    logs.set(tabId, log);
    return log;
  }

  function update(tabId: number, change: (log: NavigationLog) => NavigationLog): Promise<NavigationLog> {
    const log = logOf(tabId).then(change);
    logs.set(tabId, log);
    // Put off, so that the badge goes first. With storage full, a restart only leaves headers unseen.
    setTimeout(
      async () =>
        logs.get(tabId) === log &&
        browser.storage.session.set({ [keyOf(tabId)]: await log }).catch(console.warn),
    );
    return log;
  }

  return {
    started: ({ tabId }) => void update(tabId, onStart),
    redirected({ tabId, requestId, url, statusCode, redirectUrl }) {
      if (tabId >= 0)
        update(tabId, (log) =>
          onRedirect(log, requestId, {
            url: withoutLogin(url),
            status: statusCode,
            location: withoutLogin(redirectUrl),
          }),
        );
    },
    async responded({ tabId, requestId, url, statusCode, responseHeaders }) {
      if (tabId < 0) return false;
      const headers = headerList(responseHeaders).filter(([name]) => PAGE_HEADERS.has(name));
      const before = logOf(tabId);
      const after = update(tabId, (log) =>
        onResponse(log, requestId, {
          url: withoutLogin(url),
          status: statusCode,
          headers,
          headersJoined: import.meta.env.FIREFOX,
        }),
      );
      return (await before).documents !== (await after).documents;
    },
    committed: (tabId, { url, documentId, transitionQualifiers }) =>
      void update(tabId, (log) =>
        onCommit(
          log,
          documentId ?? null,
          withoutLogin(url),
          transitionQualifiers?.includes('client_redirect'),
        ),
      ),
    clicked: ({ id, url }) => void update(id, (log) => ({ ...log, clickedUrl: withoutFragment(url) })),
    wasClicked: async ({ id, url }) => (await logOf(id)).clickedUrl === withoutFragment(url),
    closed(tabId) {
      logs.delete(tabId);
      privacy.delete(tabId);
      browser.storage.session.remove(keyOf(tabId));
    },
    async describe(id, commit) {
      let place = commit;
      if (!place || !privacy.has(id)) {
        // Without access to the site, only webNavigation tells the URL.
        const [tab, frame] = await Promise.all([
          browser.tabs.get(id),
          commit ??
            (browser.webNavigation
              .getFrame({ tabId: id, frameId: 0 })
              .catch(() => null) as Promise<Commit | null>),
        ]);
        privacy.set(id, tab.incognito);
        place ??= { url: tab.url ?? frame?.url ?? '', documentId: frame?.documentId };
      }
      const url = withoutLogin(place.url);
      const response = responseFor(await logOf(id), place.documentId ?? null, url);
      return { id, url, isPrivate: privacy.get(id) ?? true, response };
    },
  };
}
