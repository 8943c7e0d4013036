import { expect, test } from 'vitest';
import { redirect } from '../../scripts/support/site.ts';
import { FAULTS, selfSignedCertificate } from '../support/faults.ts';
import { click, expectText, forAll, held, isFirefox, siteWith, textsOf, useExtension } from './harness.ts';

const extension = useExtension();
const CLOSED = forAll('Disallow: /');

async function expectOutcome(route, badge, words) {
  const site = await siteWith({ '/robots.txt': route });
  const tab = await extension.open(site.url('/'));
  await extension.expectBadge(tab, badge);
  const popup = await extension.popup(tab.id);
  await expectText(popup, '.verdict', words);
  return { site, tab, popup };
}

test.each([
  ['endless', '✕', 'over 500 KiB'],
  ['bomb', '✕', 'over 500 KiB'],
  ['drip', '!', 'no complete answer within 10 s'],
  ['loop', '✓', 'redirects too often'],
  ['scheme', '?', 'is not an http(s) address'],
  ['reset', '!', 'could not be reached'],
])('%s gives %s', async (fault, badge, words) => {
  await expectOutcome(FAULTS[fault], badge, words);
});

test('a bad certificate is named as the cause', async () => {
  const secure = await siteWith({}, { tls: await selfSignedCertificate() });
  await expectOutcome(redirect(secure.url('/robots.txt')), '!', 'certificate');
});

test('a site that has gone down gets no stale badge on its error page', async () => {
  const { tab } = await expectOutcome(CLOSED, '✕', 'Blocked');
  const gone = await siteWith({});
  await gone.close();
  await tab.page.goto(gone.url('/')).catch(() => {});
  await extension.expectBadge(tab, '!');
});

test('a worker stopped in mid-fetch asks again by itself', async () => {
  const site = await siteWith({ '/robots.txt': held(CLOSED) });
  const tab = await extension.open(site.url('/'));
  await expect.poll(() => site.asked('/robots.txt')).toHaveLength(1);
  await expect.poll(() => extension.call('alarms.get', 'retry')).toBeTruthy();
  expect(await extension.badge(tab.id)).toBe('');
  site.routes['/robots.txt'] = CLOSED;
  await extension.stopBackground();
  await extension.call('alarms.create', 'retry', { when: Date.now() });
  await extension.expectBadge(tab, '✕');
});

test('fifty tabs on one origin make one request, and a tab may close in mid-check', {
  timeout: 180_000,
}, async () => {
  const site = await siteWith({ '/robots.txt': held(CLOSED) });
  const tabs = await Promise.all(
    Array.from({ length: 51 }, (_, index) =>
      extension.call('tabs.create', { url: site.url(`/${index}`), active: false }),
    ),
  );
  await expect.poll(() => site.asked('/robots.txt')).toHaveLength(1);
  await extension.call('tabs.remove', tabs.pop().id);
  site.routes['/robots.txt'].release();
  await expect
    .poll(() => Promise.all(tabs.map(({ id }) => extension.badge(id))), { timeout: 120_000, interval: 500 })
    .toEqual(Array(50).fill('✕'));
  expect(site.asked('/robots.txt')).toHaveLength(1);
});

test('a corrupt cache record is fetched again, and corrupt settings lose only what is corrupt', async () => {
  const { site, tab } = await expectOutcome('User-agent: GPTBot\nDisallow: /', '1', 'Allowed');
  await extension.control.evaluate(async (origin) => {
    const done = (request) =>
      new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
    const database = await done(indexedDB.open('cache'));
    await done(
      database
        .transaction('entries', 'readwrite')
        .objectStore('entries')
        .put({ formatVersion: 1, snapshot: 7 }, origin),
    );
  }, site.origin);
  await extension.stopBackground();
  await extension.setSettings({ primary: 'GPTBot', crawlers: ['GPTBot', 42], cacheMinutes: 'x' });
  await extension.call('storage.session.set', { [`tab:${tab.id}`]: 'garbage' });
  await tab.page.goto(site.url('/next'));
  await extension.expectBadge(tab, '✕');
  expect(site.asked('/robots.txt')).toHaveLength(2);
});

test('withdrawn access gives “?” and sends nothing, and granting it restores the badge', async () => {
  await extension.setSettings({ cacheMinutes: 90 });
  const { tab } = await expectOutcome(CLOSED, '✕', 'Blocked');
  const manager = isFirefox ? null : (await extension.open('chrome://extensions')).page;
  const setAccess = (hostAccess) =>
    manager.evaluate((update) => chrome.developerPrivate.updateExtensionConfiguration(update), {
      extensionId: new URL(extension.base).host,
      hostAccess,
    });

  await (isFirefox
    ? extension.call('permissions.remove', { origins: ['http://*/*', 'https://*/*'] })
    : setAccess('ON_CLICK'));
  await extension.expectBadge(tab, '?');
  const unseen = await siteWith({});
  const other = await extension.open(unseen.url('/'));
  await extension.expectBadge(other, '?');
  const popup = await extension.popup(other.id);
  await expectText(popup, '.verdict', 'No permission for this site');
  expect(unseen.asked('/robots.txt')).toEqual([]);

  // Chromium's prompt cannot be answered by a script.
  await (isFirefox ? click(popup, 'Allow access to sites') : setAccess('ON_ALL_SITES'));
  await extension.expectBadge(tab, '✕');
  await extension.expectBadge(other, '✓');
  expect((await extension.call('storage.local.get', 'settings')).settings.cacheMinutes).toBe(90);
});

test('markup, javascript: URLs and direction controls stay text', async () => {
  const file = forAll(
    'Disallow: /\nDisallow: /\u202egnp.exe\n<img src=x onerror=alert(1)>\nSitemap: javascript:alert(1)\nSitemap: https://example.com/s.xml',
  );
  const { popup } = await expectOutcome(file, '✕', 'Blocked');
  await click(popup, 'File');
  await click(popup, 'Details');
  await expectText(popup, '.fetch', 'javascript:alert(1)');
  await expectText(popup, '.source', '/‹U+202E›gnp.exe');
  await expectText(popup, '.source', '<img src=x onerror=alert(1)>');
  expect(await textsOf(popup, 'img, a:not([href^="http"])')).toEqual([]);
  expect(await textsOf(popup, 'a')).toContain('https://example.com/s.xml');
  expect((await textsOf(popup, 'body'))[0]).not.toContain('\u202e');
});

test('the worker answers its own pages, and not a script inside a web page', async () => {
  const target = await siteWith({});
  const { tab } = await expectOutcome(CLOSED, '✕', 'Blocked');
  const message = { name: 'snapshot', argument: { origin: target.origin, isPrivate: false } };
  const reply = await extension.control.evaluate(
    async (tabId, sent) => {
      const func = (each) =>
        chrome.runtime.sendMessage(each).then(
          (answer) => answer ?? 'none',
          () => 'none',
        );
      return (await chrome.scripting.executeScript({ target: { tabId }, func, args: [sent] }))[0].result;
    },
    tab.id,
    message,
  );
  expect([reply, target.requests]).toEqual(['none', []]);
  expect((await extension.call('runtime.sendMessage', message)).snapshot.status).toBe(404);
});
