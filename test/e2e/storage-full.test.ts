import { expect, test } from 'vitest';
import { click, expectText, forAll, isFirefox, siteWith, useExtension } from './harness.ts';

const extension = useExtension();

/** Session storage is really filled. The disk's quota cannot be, so writes are made to fail as they then do. */
async function fillStorage(...pages) {
  await extension.control.evaluate(async () => {
    for (let size = 2 ** 22, index = 0; size > 1 && index < 100; index++) {
      await chrome.storage.session.set({ [index]: 'x'.repeat(size) }).catch(() => {
        size /= 2;
      });
    }
  });
  const failWrites = (scope) => {
    scope.IDBObjectStore.prototype.put = () => {
      throw new DOMException('Full', 'QuotaExceededError');
    };
  };
  for (const page of pages) await page.evaluate(`(${failWrites})(globalThis)`);
  if (isFirefox) await extension.control.evaluate(`browser.runtime.getBackgroundPage().then(${failWrites})`);
  else
    await (
      await (await extension.browser.waitForTarget((target) => target.type() === 'service_worker')).worker()
    ).evaluate(`(${failWrites})(globalThis)`);
}

test('with storage full the badge is true, the draft says so, and nothing stored is lost', async () => {
  await extension.setSettings({ cacheMinutes: 90 });
  const site = await siteWith({ '/robots.txt': forAll('Disallow: /cart') });
  const start = `workbench.html?url=${encodeURIComponent(site.origin)}`;
  const bench = await extension.openOwn(start);
  await click(bench, 'Compare');
  await click(bench, 'Watch this site');
  await expectText(bench, '#watch-status', '1 version kept');
  await click(bench, 'robots.txt');
  await click(bench, 'Change this');
  await click(bench, 'Refuse');
  await expectText(bench, '#draft-status', 'Not published yet');

  await fillStorage(bench);
  await bench.click('label:has([name=ai-search][value=refuse])');
  await expectText(bench, '[role=alert]', 'storage is full. Download it');
  const unseen = await siteWith({ '/robots.txt': forAll('Disallow: /') });
  await extension.expectBadge(await extension.open(unseen.url('/')), '✕');

  site.routes['/robots.txt'] = forAll('Disallow: /changed');
  const reopened = await extension.openOwn(start);
  await expect
    .poll(() => reopened.$$eval('.segments :checked', (all) => all.map(({ value }) => value).slice(0, 2)))
    .toEqual(['refuse', 'undefined']);
  await click(reopened, 'Compare');
  await expectText(reopened, '#watch-status', '1 version kept');
  expect((await extension.call('storage.local.get', 'settings')).settings.cacheMinutes).toBe(90);
});
