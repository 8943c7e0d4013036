import browser, { type Runtime } from 'webextension-polyfill';
import type { OpenedTab, SnapshotRequest } from '../../client/pages.ts';
import type { EntryRecord } from '../../snapshot/records.ts';

/** All that the extension's pages may ask of the worker. */
export interface Requests {
  tab(tabId: number): Promise<OpenedTab>;
  cached(request: SnapshotRequest): Promise<EntryRecord | null>;
  snapshot(request: SnapshotRequest): Promise<EntryRecord>;
  hasUnseenChange(origin: string): Promise<boolean>;
  clearCache(nothing: null): Promise<void>;
}

export function ask<Name extends keyof Requests>(
  name: Name,
  argument: Parameters<Requests[Name]>[0],
): ReturnType<Requests[Name]> {
  return browser.runtime.sendMessage({ name, argument }) as ReturnType<Requests[Name]>;
}

/** A script that we put into a web page has our id too, but the page's URL. */
const isOwnPage = ({ id, url }: Runtime.MessageSender): boolean =>
  id === browser.runtime.id && url !== undefined && url.startsWith(browser.runtime.getURL(''));

export function answer(requests: Requests): void {
  const handlers = new Map<unknown, (argument: never) => Promise<unknown>>(Object.entries(requests));
  browser.runtime.onMessage.addListener((message: unknown, sender: Runtime.MessageSender) => {
    const { name, argument } = (message ?? {}) as { name?: unknown; argument: never };
    return isOwnPage(sender) ? handlers.get(name)?.(argument) : undefined;
  });
}

/** The worker posts the origin of each robots.txt that it fetches here. */
export const FETCHED_CHANNEL = 'fetched';

/** And here the id of a tab whose headers or tags have changed. */
export const TAB_CHANNEL = 'tab';
