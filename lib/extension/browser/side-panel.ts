import browser from 'webextension-polyfill';

// The polyfill's types lack Chrome's API. Its permission cannot be optional: Chromium 156 crashes
// on opening a panel whose permission was granted after the extension had loaded.
declare const chrome: { sidePanel: { open(options: { tabId: number }): Promise<void> } };

/** Call it on a click. */
export const openSidePanel = (tabId: number): Promise<void> =>
  import.meta.env.FIREFOX ? browser.sidebarAction.open() : chrome.sidePanel.open({ tabId });
