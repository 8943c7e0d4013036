import browser from 'webextension-polyfill';
import type { OpenedTab } from '../../client/pages.ts';
import { TAB_CHANNEL } from '../browser/messages.ts';
import { currentTab } from './current-tab.ts';

/** Tells `listener` of this window's active tab, now and whenever it or its page changes. */
export function followActiveTab(listener: (opened: OpenedTab | Error) => void): void {
  let [turn, shownId] = [0, -1];
  async function update(): Promise<void> {
    const own = ++turn;
    const opened = await currentTab().catch((error: Error) => error);
    if (own !== turn) return;
    if ('tab' in opened) shownId = opened.tab.id;
    listener(opened);
  }
  const ifShown = ({ tabId, frameId = 0 }: { tabId?: number; frameId?: number }): unknown =>
    tabId === shownId && frameId === 0 && update();
  browser.tabs.onActivated.addListener(update);
  browser.tabs.onUpdated.addListener(
    (tabId, { status, url }) => (status === 'complete' || url) && ifShown({ tabId }),
  );
  browser.webNavigation.onDOMContentLoaded.addListener(ifShown);
  new BroadcastChannel(TAB_CHANNEL).onmessage = ({ data }) => ifShown({ tabId: data });
  update();
}
