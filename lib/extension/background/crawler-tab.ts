// A tab that gets pages as one crawler does. Its rules touch that tab alone, and end with it.

import browser, { type DeclarativeNetRequest } from 'webextension-polyfill';
import type { CrawlerView } from '../../answers/diagnosis/types.ts';
import { messageOf } from '../../base/text/phrases.ts';
import type { Tab } from '../../client/pages.ts';
import type { CrawlerTabPlan } from '../../jobs/pages/crawler-tab.ts';
import { documentOf, inPage, textOf } from '../browser/page-access.ts';
import { hasServiceWorker, hideVisitor, showBar, textLength } from '../injected/as-crawler.ts';
import type { CrawlerTab } from './navigation-log.ts';

type Rule = DeclarativeNetRequest.Rule;

/** Above every rule of a file, since an `allow` cancels the header rules below it. Chromium overflows at 2 ** 24. */
const HEADER_PRIORITY = 2 ** 23;
const QUIET_MS = 500;
const MOST_LOOKS = 10;
const REQUEST_TYPES =
  `main_frame sub_frame stylesheet script image font object xmlhttprequest ping media websocket other${import.meta.env.FIREFOX ? ' beacon imageset' : ''}`.split(
    ' ',
  ) as DeclarativeNetRequest.ResourceType[];
const CLIENT_HINTS = ['sec-ch-ua', 'sec-ch-ua-mobile', 'sec-ch-ua-platform'];

function rulesFor(tabId: number, { userAgent, runsScripts, rules }: CrawlerTabPlan): Rule[] {
  const set = (header: string, value: string) => ({ header, operation: 'set', value }) as const;
  const remove = (header: string) => ({ header, operation: 'remove' }) as const;
  const headers: Omit<Rule, 'id'> = {
    priority: HEADER_PRIORITY,
    condition: {},
    action: {
      type: 'modifyHeaders',
      // Neither the visitor's cached copies nor the crawler's may reach the other.
      requestHeaders: [
        set('user-agent', userAgent),
        set('cache-control', 'no-cache'),
        ...['cookie', 'referer', 'if-none-match', 'if-modified-since', ...CLIENT_HINTS].map(remove),
      ],
      responseHeaders: [
        set('cache-control', 'no-store'),
        ...['set-cookie', 'clear-site-data'].map(remove),
        ...(runsScripts ? [] : [set('content-security-policy', 'sandbox allow-same-origin')]),
      ],
    },
  };
  const ofFiles = rules.map(
    ({ isAllowed, priority, match }): Omit<Rule, 'id'> => ({
      priority,
      condition: { ...match, isUrlFilterCaseSensitive: true },
      action: { type: isAllowed ? 'allow' : 'block' },
    }),
  );
  const firstId = 1 + Math.floor(Math.random() * 2 ** 30);
  // A rule that names no type would leave out the page itself.
  return [headers, ...ofFiles].map((rule, index) => ({
    ...rule,
    id: firstId + index,
    condition: { ...rule.condition, tabIds: [tabId], resourceTypes: REQUEST_TYPES },
  }));
}

/** The tab is still blank. */
async function create(source: Tab, plan: CrawlerTabPlan): Promise<number> {
  const { windowId, index } = await browser.tabs.get(source.id);
  const { id } = await browser.tabs.create({
    url: 'about:blank',
    windowId,
    index: index + 1,
    openerTabId: source.id,
  });
  const tabId = id as number;
  try {
    await browser.declarativeNetRequest.updateSessionRules({ addRules: rulesFor(tabId, plan) });
  } catch (error) {
    await browser.tabs.remove(tabId);
    throw new Error(`The browser refused the rules for that tab: ${messageOf(error)}`);
  }
  return tabId;
}

async function release(tabId: number): Promise<void> {
  const rules = await browser.declarativeNetRequest.getSessionRules();
  const removeRuleIds = rules
    .filter(({ condition }) => condition.tabIds?.includes(tabId))
    .map(({ id }) => id);
  await browser.declarativeNetRequest.updateSessionRules({ removeRuleIds });
}

const reloaded = new Set<number>();

/** A service worker gets round the rules, and only a forced reload gets round it. */
async function mark(tabId: number, { token, userAgent, runsScripts }: CrawlerTab): Promise<void> {
  const target = { tabId };
  if (runsScripts)
    browser.scripting
      .executeScript({
        target,
        func: hideVisitor as () => void,
        args: [userAgent],
        world: 'MAIN',
        injectImmediately: true,
      })
      .catch(() => {});
  const isBypassed = await inPage(tabId, hasServiceWorker);
  if (isBypassed && !reloaded.has(tabId)) {
    reloaded.add(tabId);
    return browser.tabs.reload(tabId, { bypassCache: true });
  }
  if (!isBypassed) reloaded.delete(tabId);
  const text = isBypassed
    ? `This is not what ${token} gets: the site’s service worker made this page.`
    : `As ${token} gets it: its User-Agent, no cookies, ${runsScripts ? '' : 'no scripts, '}and nothing that robots.txt disallows. Close the tab to end this.`;
  await inPage(tabId, showBar, text, isBypassed);
}

/** The page once its text has stopped changing. Null if it cannot be read, or is not the crawler's. */
async function read(tab: Tab, token: string): Promise<CrawlerView | null> {
  for (let [looks, before] = [0, -1]; looks < MOST_LOOKS; looks++) {
    const length = await inPage(tab.id, textLength);
    if (length === before && (length > 0 || looks > 3)) break;
    before = length;
    await new Promise((resolve) => setTimeout(resolve, QUIET_MS));
  }
  const [document, text, isBypassed] = await Promise.all([
    documentOf(tab),
    textOf(tab.id),
    inPage(tab.id, hasServiceWorker),
  ]);
  return document && text !== null && !isBypassed ? { token, document, text } : null;
}

export const crawlerTab = { create, release, mark, read };
