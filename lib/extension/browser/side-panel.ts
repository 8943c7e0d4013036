import browser from 'webextension-polyfill';

// The polyfill knows neither the permission nor the API, which appears once that is granted.
declare const chrome: {
  permissions: { request(wanted: { permissions: string[] }): Promise<boolean> };
  sidePanel: { setOptions(options: object): Promise<void>; open(options: object): Promise<void> };
};

/** Call it on a click. Chrome grants the permission without a prompt. */
export async function openSidePanel(tabId: number): Promise<void> {
  if (import.meta.env.FIREFOX) return browser.sidebarAction.open();
  if (!(await chrome.permissions.request({ permissions: ['sidePanel'] }))) return;
  await chrome.sidePanel.setOptions({ path: 'sidepanel.html' });
  await chrome.sidePanel.open({ tabId });
}
