import browser from 'webextension-polyfill';
import type { PageLinkTarget, Tab } from '../../client/pages.ts';
import type { PageDocument } from '../../signals/page.ts';
import { originOf, withoutFragment, withoutLogin } from '../../url/parse.ts';
import {
  fetchAsPage,
  labelLinks,
  listLabels,
  listLinks,
  listResources,
  readDocument,
  readText,
} from '../injected/in-page.ts';

export const TAGS_CHANGED = 'tags-changed';

// A frozen tab, or one that shows a dialog, never answers.
const TIME_LIMIT_MS = 5000;

const LABEL = 'data-robots-inspector';
const OUTLINES = `
[${LABEL}] { outline: 2px dashed #b45309 !important; outline-offset: 2px !important; }
[${LABEL}*="disallowed"] { outline: 2px solid #c62828 !important; }
[${LABEL}]::after {
  content: attr(${LABEL}) !important; margin-left: 4px; padding: 1px 4px; border-radius: 3px;
  background: #1f2937; color: #fff; font: 600 10px/1.4 sans-serif; white-space: nowrap;
}`;

async function inPage<Args extends unknown[], Result>(
  tabId: number,
  func: (...args: Args) => Result,
  ...args: Args
): Promise<Awaited<Result>> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const silence = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new Error('The page does not answer.')), TIME_LIMIT_MS);
  });
  const injection = browser.scripting
    .executeScript({ target: { tabId }, func: func as () => unknown, args, injectImmediately: true })
    .catch(() =>
      Promise.reject(new Error('The browser lets no extension read this page, or its tab is closed.')),
    );
  const [frame] = await Promise.race([injection, silence]).finally(() => clearTimeout(timer));
  return frame?.result as Awaited<Result>;
}

/** Null where it cannot be read, as on an error page, or once the tab has moved on. */
export async function documentOf({ id, url }: Tab): Promise<PageDocument | null> {
  const document = await inPage(id, readDocument, TAGS_CHANGED).catch(() => null);
  return document && withoutFragment(withoutLogin(document.url)) === withoutFragment(url)
    ? { ...document, url }
    : null;
}

export const textOf = (tabId: number): Promise<string | null> => inPage(tabId, readText).catch(() => null);

export const linksOf = (tabId: number): Promise<PageLinkTarget[]> => inPage(tabId, listLinks);

export const resourcesOf = (tabId: number): Promise<string[]> => inPage(tabId, listResources);

export const outlinedLabels = (tabId: number): Promise<string[]> => inPage(tabId, listLabels, LABEL);

export async function outline(tabId: number, labels: (string | null)[]): Promise<void> {
  await inPage(tabId, labelLinks, LABEL, labels);
  const styles = { target: { tabId }, css: OUTLINES };
  await browser.scripting.removeCSS(styles);
  if (labels.some(Boolean)) await browser.scripting.insertCSS(styles);
}

const MOST_BYTES_AS_PAGE = 4 * 1024 * 1024;

/** Firefox keeps a password for the site's own tabs alone, so a request that needs it is made in one, if one is open. */
export async function fetchInTabOf(url: string, init: RequestInit): Promise<Response | null> {
  const tab = (await browser.tabs.query({ discarded: false })).find(
    (each) => !each.incognito && withoutLogin(each.url ?? '').startsWith(`${originOf(url)}/`),
  );
  if (tab?.id === undefined) return fetch(url, init);
  const { signal: _, ...plain } = init;
  const reply = await inPage(tab.id, fetchAsPage, url, plain, MOST_BYTES_AS_PAGE);
  return reply && new Response(reply.body.length > 0 ? new Uint8Array(reply.body) : null, reply);
}
