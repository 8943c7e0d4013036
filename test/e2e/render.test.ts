import { expect, test } from 'vitest';
import { appWith, json, plantedApp, unrulyApp } from '../support/app.ts';
import {
  click,
  expectAccessible,
  expectText,
  isFirefox,
  siteWith,
  textsOf,
  useExtension,
} from './harness.ts';

const extension = useExtension();
const PATIENT = { timeout: 60_000 };

async function checkOf(site) {
  const bench = await extension.openOwn(
    `workbench.html?url=${encodeURIComponent(site.url('/robots.txt'))}#site`,
  );
  await expect
    .poll(async () => (await textsOf(bench, '[aria-label=Check][aria-busy=false]')).join(), PATIENT)
    .toContain('Checked');
  await expectText(bench, '.grid tbody', '/');
  const [paths, reasons] = [
    await textsOf(bench, '.grid tbody th'),
    await textsOf(bench, '.grid tbody td:nth-child(3)'),
  ];
  return { bench, reasons: Object.fromEntries(paths.map((path, at) => [path, reasons[at]])) };
}

test.runIf(isFirefox)('Firefox says that it does not render, and leaves a shell unconfirmed', async () => {
  const { bench, reasons } = await checkOf(await siteWith(plantedApp()));
  expect(reasons).toEqual({ '/': 'It is empty until its script has run' });
  await expectText(bench, '[aria-label=Check]', 'Firefox does not render pages');
});

test.skipIf(isFirefox)('Pages finds what only rendering shows', PATIENT, async () => {
  const site = await siteWith(plantedApp());
  expect((await checkOf(site)).reasons).toEqual({
    '/': 'Indexable',
    '/lazy': 'Indexable',
    '/xhr': 'Indexable',
    '/hidden': 'It says noindex',
    '/copy': expect.stringContaining('canonical'),
    '/gone': expect.stringContaining('not found'),
    '/reviews': expect.stringContaining('text'),
    '/moved': expect.stringContaining('redirects'),
    '/post': 'Its content may come by a POST, which was not sent',
  });
  expect([site.asked('/api/reviews'), site.asked('/graphql')]).toEqual([[], []]);
  expect(await extension.call('declarativeNetRequest.getSessionRules')).toEqual([]);
});

test.skipIf(isFirefox)(
  'loops and floods end at a limit, nothing else is sent, and the user’s tab runs on',
  PATIENT,
  async () => {
    const elsewhere = await siteWith({});
    const site = await siteWith(unrulyApp(elsewhere.origin));
    const tab = await extension.open(site.url('/last'));
    const checking = checkOf(site);
    // Once for the check, and then for the frame.
    await expect.poll(() => site.asked('/loop').length, PATIENT).toBeGreaterThan(1);
    expect(await tab.page.evaluate(() => location.pathname)).toBe('/last');
    expect((await checking).reasons).toMatchObject({
      '/loop': 'Its script did not finish',
      '/flood': 'Indexable',
      '/noisy': 'Indexable',
      '/last': 'Indexable',
    });
    expect(site.requests.filter(({ path }) => path.startsWith('/flood/')).length).toBeLessThanOrEqual(300);
    expect([elsewhere.requests, site.requests.filter(({ path }) => /matomo|entry|file/.test(path))]).toEqual([
      [],
      [],
    ]);
  },
);

// It keeps a token in a cookie, localStorage and IndexedDB, and signs out on a 401.
const MEMBERS = `
  const database = await new Promise((resolve) => Object.assign(indexedDB.open('app'), { onupgradeneeded: (e) => e.target.result.createObjectStore('keys'), onsuccess: (e) => resolve(e.target.result) }));
  const keys = () => database.transaction('keys', 'readwrite').objectStore('keys');
  window.tokens = async () => [document.cookie, localStorage.token, await new Promise((resolve) => { keys().get('token').onsuccess = (e) => resolve(e.target.result) })];
  if (location.search) { document.cookie = 'token=secret'; localStorage.token = 'secret'; keys().put('secret', 'token') }
  const reply = await fetch('/me', { headers: { authorization: (await tokens()).join('') } });
  if (reply.status === 401) { document.cookie = 'token=; max-age=0'; localStorage.clear(); keys().clear() }
  show(reply.ok ? 'members' : 'guests')`;

test('“See it as Googlebot” and a check leave the user signed in', PATIENT, async () => {
  const isMember = ({ headers }) => /secret/.test(`${headers.cookie} ${headers.authorization}`);
  const site = await siteWith(
    appWith({ '/': MEMBERS }, { '/me': (request) => (isMember(request) ? json('you') : { status: 401 }) }),
  );
  const tab = await extension.open(site.url('/?sign-in'));
  await expectText(tab.page, 'h1', 'members');
  await tab.page.evaluate(() => history.replaceState(null, '', '/'));
  const popup = await extension.popup(tab.id);
  await click(popup, 'Page');
  if (isFirefox) await expectText(popup, '.offer', 'Firefox does not render pages');
  else {
    await click(popup, 'See it as Googlebot');
    await expect
      .poll(async () => (await textsOf(popup, '.crawler-copy')).join(), PATIENT)
      .toMatch(/ChatGPT, Claude and Perplexity see none of this page’s \d+ words.*All about the guests/);
    await expectAccessible(popup);
  }
  await checkOf(site);
  expect(site.asked('/me').filter(isMember)).toHaveLength(1);
  expect(await tab.page.evaluate('tokens()')).toEqual(['token=secret', 'secret', 'secret']);
});
