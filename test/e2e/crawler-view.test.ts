import { expect, test } from 'vitest';
import { page, redirect } from '../../scripts/support/site.ts';
import { click, evidenceOf, expectText, forAll, siteWith, textsOf, useExtension } from './harness.ts';

const extension = useExtension();
const TEXT =
  'We buy whole leaves from small gardens, and roast them over charcoal in the autumn of each year.';
const script = (body) => ({
  headers: { 'content-type': 'text/javascript', 'cache-control': 'max-age=600' },
  body,
});
const SIGN_IN = page(undefined, '', { 'set-cookie': 'member=1' });
const forMembers = (refusal) => (request) => (request.headers.cookie ? page() : refusal);

test('what the request without cookies learns reaches the badge, outlives the popup and the worker, and ends on reload', async () => {
  const site = await siteWith({ '/': SIGN_IN, '/club': forMembers(redirect('/login', 302)) });
  const tab = await extension.open(site.url('/'));
  await tab.page.goto(site.url('/club'));
  await extension.expectBadge(tab, '✓');
  expect(site.asked('/club')).toHaveLength(1);

  const popup = await extension.popup(tab.id);
  await expectText(popup, '.verdict h2', 'You see this page because you are signed in');
  await expect.poll(() => evidenceOf(extension)).toHaveLength(1);
  await popup.close();
  await extension.expectBadge(tab, '!');
  await extension.stopBackground();
  const again = await extension.popup(tab.id);
  await expectText(again, '.verdict h2', 'signed in');
  await again.close();
  expect(site.asked('/club').map(({ headers }) => headers.cookie)).toEqual(['member=1', undefined]);

  await tab.page.reload();
  await extension.expectBadge(tab, '✓');
  expect(await evidenceOf(extension)).toEqual([]);
});

test('a firewall that challenges only our request is named, and is no login', async () => {
  const site = await siteWith({
    '/': SIGN_IN,
    '/shop': forMembers({ status: 403, headers: { 'cf-mitigated': 'challenge' } }),
  });
  const tab = await extension.open(site.url('/'));
  await tab.page.goto(site.url('/shop'));
  await expectText(await extension.popup(tab.id), '.verdict[data-tone=plain] h2', 'Cloudflare');
  await extension.expectBadge(tab, '?');
});

test.each([
  ['404', { status: 404 }, 'answers 404'],
  ['500', { status: 500 }, 'answers 500'],
  ['!', redirect('/broken', 302), 'redirects in a loop'],
])('the browser’s own error page gets the badge %s', async (badge, route, words) => {
  const site = await siteWith({ '/broken': route });
  const tab = await extension.open(site.url('/'));
  await extension.call('tabs.update', tab.id, { url: site.url('/broken') });
  await extension.expectBadge(tab, badge);
  await expectText(await extension.popup(tab.id), '.verdict[data-tone=bad] h2', words);
});

test.each([
  ['a form', '<form method=post action=/account/save></form><script>document.forms[0].submit()</script>'],
  ['a script', '<script>location.replace("/account/save")</script>'],
])('a disallowed hop by way of %s is only a note', async (_, body) => {
  const site = await siteWith({
    '/robots.txt': forAll('Disallow: /account'),
    '/start': page(body),
    '/account/save': redirect('/done', 303),
  });
  const tab = await extension.open(site.url('/'));
  await extension.call('tabs.update', tab.id, { url: site.url('/start') });
  await expect.poll(async () => (await extension.call('tabs.get', tab.id)).url).toBe(site.url('/done'));
  await expectText(
    await extension.popup(tab.id),
    '.verdict[data-tone=good] h2',
    'Google can index this page',
  );
});

test('the full check waits out Crawl-delay, and says so', async () => {
  const site = await siteWith({ '/robots.txt': forAll('Crawl-delay: 30') });
  const popup = await extension.popup((await extension.open(site.url('/'))).id);
  await expect.poll(() => evidenceOf(extension)).toHaveLength(1);
  await click(popup, 'Page');
  await click(popup, 'Run full check');
  await expectText(popup, '.progress', 'for the site’s Crawl-delay');
  expect(site.asked('/').filter(({ headers }) => headers['user-agent'].includes('Googlebot'))).toEqual([]);
});

async function openAs(token, routes) {
  await extension.setSettings({ primary: token });
  const site = await siteWith({
    '/robots.txt': forAll('Disallow: /api/\nAllow: /api/open'),
    '/': SIGN_IN,
    ...routes,
  });
  const tab = await extension.open(site.url('/'));
  await tab.page.goto(site.url('/app'));
  await expectText(tab.page, 'main', 'charcoal');
  const panel = await extension.openOwn(`sidepanel.html?tabId=${tab.id}`, { width: 400, height: 1200 });
  await click(panel, 'Page');
  await click(panel, 'Run full check');
  await expectText(panel, '.crawler-copy', `What ${token} is sent`);
  const before = site.requests.length;
  await click(panel, `Open as ${token}`);
  await expectText(panel, '.crawler-copy', `What ${token} sees`);
  const { id } = (await extension.call('tabs.query', {})).find(
    (each) => each.id !== tab.id && each.url === site.url('/app'),
  );
  return { site, tab, panel, crawlerTab: { id }, sent: site.requests.slice(before) };
}

const APP = {
  '/app': page('<main><h1>Tea</h1></main><script src="/api/open.js"></script>', '<title>Tea</title>'),
  '/api/open.js': script(
    "fetch('/api/text').then(async (reply) => document.querySelector('main').append(await reply.text()))",
  ),
  '/api/text': TEXT,
};

test('Open as Googlebot: its User-Agent, no cookies and nothing disallowed, in that tab alone and until it closes', async () => {
  const { site, tab, panel, crawlerTab, sent } = await openAs('Googlebot', APP);
  expect(
    sent.map(({ path, headers }) => [path, headers['user-agent'].includes('Googlebot'), headers.cookie]),
  ).toEqual([
    ['/app', true, undefined],
    ['/api/open.js', true, undefined],
  ]);
  await expectText(panel, '[data-cause=resources_blocked]', `Missing: ${TEXT}`);
  await extension.expectBadge(crawlerTab, 'BOT');
  await extension.expectBadge(tab, '!');

  await panel.close();
  await tab.page.reload();
  await expectText(tab.page, 'main', 'charcoal');
  const { headers } = site.asked('/app').at(-1);
  expect([headers['user-agent'].includes('Googlebot'), headers.cookie]).toEqual([false, 'member=1']);

  await extension.stopBackground();
  await extension.call('tabs.remove', crawlerTab.id);
  await expect.poll(() => extension.call('declarativeNetRequest.getSessionRules')).toEqual([]);
});

test('a crawler that does not render gets no script, not even one in the page', async () => {
  const { panel, sent } = await openAs('GPTBot', {
    '/app': page(
      `<main><h1>Tea</h1></main><script>document.querySelector('main').append('${TEXT}')</script>`,
    ),
  });
  expect(sent.map(({ headers }) => headers['user-agent'].includes('GPTBot'))).toEqual([true]);
  expect(await textsOf(panel, '.copy p')).toEqual(['Tea']);
  await expectText(panel, '.missing', 'You see 1 line that it lacks');
});

test('a site’s service worker does not get round the rules', async () => {
  const { panel, sent } = await openAs('Googlebot', {
    ...APP,
    '/': page('Home<script>navigator.serviceWorker.register("/sw.js")</script>'),
    '/app': page(
      '<main><h1>Tea</h1></main><script src="/api/open.js"></script><script>navigator.serviceWorker.register("/sw.js")</script>',
    ),
    '/sw.js': script('onfetch = (event) => event.respondWith(fetch(event.request))'),
  });
  expect(await textsOf(panel, '.copy p')).toEqual(['Tea']);
  expect(sent.findLast(({ path }) => path === '/app').headers['user-agent']).toContain('Googlebot');
});
