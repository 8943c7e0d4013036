import { expect, onTestFinished, test } from 'vitest';
import { inFirefoxWindow } from '../../scripts/support/launch.ts';
import { forAll, isFirefox, launchBrowser, siteWith } from './harness.ts';

const SIDEBAR = "win.SidebarController.browser.contentDocument.getElementById('webext-panels-browser')";

/** Only Firefox's own window can open the real sidebar, and read it or a private tab. */
async function withSidebar(isPrivate, url) {
  const extension = await launchBrowser({ allowPrivate: isPrivate });
  onTestFinished(() => extension.browser.close());
  const opened = await extension.call('windows.create', { incognito: isPrivate, url });
  const run = (code) =>
    inFirefoxWindow(
      extension.browser,
      `(async (win) => { ${code} })([...Services.wm.getEnumerator('navigator:browser')].at(-1))`,
    );
  await run(`await win.SidebarController.promiseInitialized;
    await win.SidebarController.show([...win.SidebarController.sidebars.keys()].find((id) => id.endsWith('sidebar-action')))`);
  const textOf = (frame) => () =>
    run(`const { messageManager } = ${frame};
      return new Promise((resolve) => {
        messageManager.addMessageListener('text', ({ data }) => resolve(data));
        messageManager.loadFrameScript('data:,sendAsyncMessage("text", content.document.body?.innerText)', false);
        win.setTimeout(resolve, 1000, '');
      })`);
  return { extension, opened, textOf };
}

test.runIf(isFirefox)(
  'in a private window the sidebar follows its tab, and the workbench says what it lacks',
  async () => {
    const site = await siteWith({ '/robots.txt': forAll('Disallow: /cart') });
    const { extension, opened, textOf } = await withSidebar(true, site.url('/cart'));
    await expect.poll(textOf(SIDEBAR)).toContain('Blocked by robots.txt, line 2');
    await extension.call('tabs.update', opened.tabs[0].id, { url: site.url('/') });
    await expect.poll(textOf(SIDEBAR)).toContain('Google can index this page');
    for (const query of ['', `?tabId=${opened.tabs[0].id}`]) {
      await extension.call('tabs.create', {
        windowId: opened.id,
        url: `${extension.base}/workbench.html${query}`,
      });
      await expect.poll(textOf('win.gBrowser.selectedBrowser')).toContain('A private window cannot reach');
    }
  },
);

test.runIf(isFirefox)('the sidebar follows a change of permission', async () => {
  const site = await siteWith({ '/robots.txt': forAll('Disallow: /cart') });
  const { extension, textOf } = await withSidebar(false, site.url('/cart'));
  await expect.poll(textOf(SIDEBAR)).toContain('Blocked by robots.txt');
  const access = { origins: ['http://*/*', 'https://*/*'], permissions: [] };
  await extension.call('permissions.remove', access);
  await expect.poll(textOf(SIDEBAR)).toContain('Allow access to sites');
  await inFirefoxWindow(
    extension.browser,
    `((policy) => ChromeUtils.importESModule('resource://gre/modules/ExtensionPermissions.sys.mjs')
      .ExtensionPermissions.add(policy.id, ${JSON.stringify(access)}, policy.extension))(WebExtensionPolicy.getByURI(Services.io.newURI('${extension.base}/')))`,
  );
  await expect.poll(textOf(SIDEBAR)).toContain('Blocked by robots.txt');
});
