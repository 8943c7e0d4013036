import { gzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { DEMO_RANGES, demoLog } from '../../scripts/demo/demo-log.ts';
import { page, redirect } from '../../scripts/support/site.ts';
import { scratchFolder } from '../support/command.ts';
import {
  chooseFile,
  click,
  downloadFrom,
  expectAccessible,
  expectText,
  fill,
  forAll,
  held,
  isFirefox,
  launchBrowser,
  siteWith,
  textsOf,
  useExtension,
} from './harness.ts';

const extension = useExtension();
const FILE = forAll('Disallow: /cart\n');

async function benchOn(site, { path = '/', view = '', on = extension } = {}) {
  const tab = await on.open(site.url(path));
  const bench = await on.openOwn(`workbench.html?tabId=${tab.id}${view}`);
  await expectText(bench, '[role=tablist]', 'robots.txt');
  return { tab, bench };
}

const storedKeys = (store) =>
  extension.control.evaluate(async (name) => {
    const done = (request) =>
      new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
    const database = await done(indexedDB.open('workbench'));
    return done(database.transaction(name).objectStore(name).getAllKeys()).finally(() => database.close());
  }, store);

async function typeAtEnd(bench, text) {
  await bench.focus('.cm-content');
  await bench.keyboard.down('Control');
  await bench.keyboard.press('End');
  await bench.keyboard.up('Control');
  await bench.keyboard.type(text);
}

const rowsOf = (bench) =>
  bench.evaluate(() =>
    [...document.querySelectorAll('.grid tbody tr')].map(
      (row) => `${row.cells[0].textContent} ${row.querySelector('.cell[title]').title.split(' ')[0]}`,
    ),
  );

test('a draft gets fixes and completion, and keeps the bytes that were not touched', async () => {
  const site = await siteWith({
    '/robots.txt': Buffer.from('User-agent: *\r\nDisalow: /a\r\n# th\xe9\nAllow: /b\r\n', 'latin1'),
  });
  const { bench } = await benchOn(site);
  await expect.poll(() => textsOf(bench, '.cm-lint-marker')).toHaveLength(1);
  expect(await textsOf(bench, '.key-allow')).toEqual(['Allow:']);
  await bench.hover('.cm-lint-marker');
  await expectText(bench, '.cm-diagnostic', 'is not a robots.txt key');
  await bench.evaluate(() => document.querySelector('.cm-diagnosticAction').click());
  await expect.poll(() => textsOf(bench, '.cm-lint-marker')).toEqual([]);

  for (const [typed, offered] of [
    ['use', 'User-agent'],
    ['gptb', 'GPTBot'],
  ]) {
    await typeAtEnd(bench, typed);
    await expectText(bench, '.cm-tooltip-autocomplete li:first-child', offered);
    await bench.click('.cm-tooltip-autocomplete li');
  }
  await expectText(bench, '.cm-content', 'User-agent: GPTBot');
  expect((await downloadFrom(bench, 'Download')).toString('latin1')).toBe(
    'User-agent: *\r\nDisallow: /a\r\n# th\xe9\nAllow: /b\r\nUser-agent: GPTBot',
  );
  await typeAtEnd(bench, '\nUser-agent: Yandex');
  await expectText(bench, '.cm-tooltip-autocomplete', 'YandexAdditional');
  await bench.keyboard.type('\nDisallow: /');
  await expectText(bench, '.cm-line', 'User-agent: Yandex\nDisallow: /');
  await expectAccessible(bench);
});

test('a draft outlives the browser, and notices that the live file has moved on', async () => {
  const site = await siteWith({ '/robots.txt': FILE });
  const options = {
    launchOptions: { userDataDir: scratchFolder()() },
    prefs: {
      'extensions.webextensions.keepStorageOnUninstall': true,
      'extensions.webextensions.keepUuidOnUninstall': true,
    },
    isFirstUse: false,
  };
  const first = await launchBrowser({ ...options, isFirstUse: true });
  onTestFinished(() => first.browser.close());
  const { bench } = await benchOn(site, { on: first });
  await typeAtEnd(bench, '# mine');
  await expectText(bench, '.cm-content', '# mine');
  await expectText(bench, '#draft-status', 'Not published yet');
  await first.browser.close();

  site.routes['/robots.txt'] = `${FILE}Disallow: /new`;
  const second = await launchBrowser(options);
  onTestFinished(() => second.browser.close());
  const reopened = await second.openOwn('workbench.html');
  await click(reopened, site.origin.replace('https://', ''));
  await expectText(reopened, '.cm-content', '# mine');
  await expectText(reopened, '.notices', 'The live file has changed');
});

test('it starts from a typed site, a pasted text or a dropped file', async () => {
  // A typed host on this computer is taken for http.
  const site = await siteWith({ '/robots.txt': FILE }, { tls: undefined });
  const typed = await extension.openOwn('workbench.html');
  await fill(typed, '[name=site]', 'not a site');
  await click(typed, 'Open site');
  await expectText(typed, '[role=alert]', 'is not a site');
  await expectAccessible(typed);
  await fill(typed, '[name=site]', `127.0.0.1:${site.port}`);
  await click(typed, 'Open site');
  await expectText(typed, '.cm-content', 'Disallow: /cart');

  await click(typed, 'Add your URLs');
  await fill(typed, '[name=urls]', '/kept');
  await click(typed, 'Add URLs');
  await expectText(typed, '#tab-pages', '2');
  await expect.poll(() => storedKeys('urls')).toContain(site.origin);
  await fill(typed, '[name=site]', site.url('/third'));
  await click(typed, 'Open site');
  await expectText(typed, '#tab-pages', '3');
  expect(await typed.evaluate(() => new URLSearchParams(location.search).get('url'))).toBe(
    site.url('/third'),
  );

  const pasted = await extension.openOwn('workbench.html');
  await fill(pasted, '[name=text]', forAll('Disallow: /pasted'));
  await click(pasted, 'Start from this text');
  await expectText(pasted, '.cm-content', 'Disallow: /pasted');
  await pasted.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(['User-agent: *\nDisallow: /dropped'], 'robots.txt'));
    document.body.dispatchEvent(
      Object.defineProperty(new Event('drop', { bubbles: true }), 'dataTransfer', { value: dataTransfer }),
    );
  });
  await expectText(pasted, '.flips', '/dropped');
});

test('the popup and a link’s menu lead to it', async () => {
  const site = await siteWith({ '/robots.txt': FILE });
  const tab = await extension.open(site.url('/'));
  const opened = async () =>
    (await extension.call('runtime.getContexts', {})).map(({ documentUrl }) => documentUrl).join();
  await click(await extension.popup(tab.id), 'Workbench');
  await expect.poll(opened).toContain(`workbench.html?tabId=${tab.id}`);

  // No script can click a native menu: this fails if the item is missing, and opens what it opens.
  await extension.call('contextMenus.update', 'test-link', { enabled: true });
  const start = `workbench.html?${new URLSearchParams({ tabId: tab.id, url: site.url('/cart') })}#pages`;
  if (!isFirefox) {
    const worker = await (
      await extension.browser.waitForTarget((target) => target.type() === 'service_worker')
    ).worker();
    await worker.evaluate(
      (linkUrl, id) => chrome.contextMenus.onClicked.dispatch({ linkUrl }, { id }),
      site.url('/cart'),
      tab.id,
    );
    await expect.poll(opened).toContain(start);
  }
  const bench = await extension.openOwn(start);
  await expect.poll(() => rowsOf(bench)).toEqual(['/cart Blocked']);
});

test('an edit shows the verdicts that it flips', async () => {
  const { bench } = await benchOn(await siteWith({ '/robots.txt': FILE }), { path: '/shop/tea' });
  await typeAtEnd(bench, '# note');
  await expectText(bench, '.side', 'Only comments, spacing or unread lines differ. This is proved');
  await typeAtEnd(bench, '\nDisallow: /shop\nAllow: /cart/help');
  await expectText(bench, '.effect', 'Line 4, Disallow: /shop, blocks 1 of your URLs for Google, Bing');
  await expect
    .poll(() => textsOf(bench, '.flips p:first-child'))
    .toEqual(['/shop example', '/cart/help example']);
  await expectText(bench, '.own-urls', '/shop/tea');
  await expectAccessible(bench);
});

test('URLs come from every source, each judged by its own site’s file', async () => {
  const inside = await siteWith({});
  const other = await siteWith({ '/robots.txt': forAll('Disallow: /logo') }, { host: 'other.test' });
  const site = await siteWith({}, { host: 'public.test' });
  Object.assign(site.routes, {
    '/robots.txt': `${FILE}Sitemap: ${site.url('/index.xml')}\nSitemap: ${inside.url('/sitemap.xml')}`,
    '/index.xml': `<sitemapindex><sitemap><loc>${site.url('/a.xml.gz')}</loc></sitemap></sitemapindex>`,
    '/a.xml.gz': gzipSync(
      `<urlset><url><loc>${site.url('/mapped')}</loc></url><url><loc>${inside.url('/x')}</loc></url></urlset>`,
    ),
    '/': page(
      `<a href="/cart/linked">a</a><a href="mailto:me@example.com">b</a><img alt="" src="${other.url('/logo.png')}">`,
    ),
  });
  const { bench } = await benchOn(site, { view: '#pages' });
  const csv = Buffer.from(`\ufeffReport\r\n\r\nNo\tAddress\r\n1\t/cart/csv\r\n2\tn/a\r\n`, 'utf16le');
  const sources = [
    () => fill(bench, '[name=urls]', '/pasted').then(() => click(bench, 'Add URLs')),
    () => chooseFile(bench, '.pages-view [type=file]', 'pages.csv', csv),
    () => click(bench, 'The tab’s links'),
    () => click(bench, 'The tab’s scripts'),
    () => click(bench, 'The site’s sitemaps'),
  ];
  await expect.poll(() => rowsOf(bench)).toHaveLength(1);
  for (const [index, add] of sources.entries()) {
    await add();
    await expect.poll(async () => (await rowsOf(bench)).length).toBeGreaterThan(index + 1);
  }
  expect(await rowsOf(bench)).toEqual([
    '/ Allowed',
    '/pasted Allowed',
    '/cart/csv Blocked',
    '/cart/linked Blocked',
    `${other.url('/logo.png')} Blocked`,
    '/mapped Allowed',
    `${inside.url('/x')} Unconfirmed`,
  ]);
  expect(inside.requests).toEqual([]);
  for (const reason of ['row 5: it is neither', 'mailto:me@example.com', 'a private address'])
    await expectText(bench, '[aria-label=Skipped]', reason);

  await click(bench, 'Disallow: /cart line 2');
  await expectText(bench, '.hit[aria-pressed=true]', 'line 2 2');
  await expect.poll(() => rowsOf(bench)).toEqual(['/cart/csv Blocked', '/cart/linked Blocked']);
  await bench.focus('.cell[tabindex="0"]');
  for (const key of ['ArrowDown', 'Enter']) await bench.keyboard.press(key);
  await expectText(bench, '.cell-source', `Blocked for Googlebot${site.url('/cart/linked')}`);
  await expectText(bench, '.cell-source [aria-current=true]', '2Disallow: /cart');
  await expectAccessible(bench);
  expect((await downloadFrom(bench, 'CSV')).toString()).toContain(`${site.url('/cart/csv')},disallowed,2,`);
});

test('a table’s column is previewed and can be changed, and a paused site is said to be fetched', async () => {
  await extension.setSettings({ pausedSites: ['127.0.0.1'] });
  const { bench } = await benchOn(await siteWith({ '/robots.txt': FILE }), { view: '#pages' });
  await expectText(bench, '.banner', 'You have paused 127.0.0.1');
  await chooseFile(bench, '.pages-view [type=file]', 'links.csv', 'Source,Destination\n/from,/cart');
  await expect.poll(() => rowsOf(bench)).toEqual(['/ Allowed', '/cart Blocked']);
  await expectText(bench, '.column-preview th[data-tone]', 'Destination');
  await expectAccessible(bench);
  await fill(bench, '[name=column]', '1');
  await expect.poll(() => rowsOf(bench)).toEqual(['/ Allowed', '/from Allowed']);
});

test('a check can be cancelled, and 100,000 URLs are scrolled, sorted and filtered', async () => {
  const slow = await siteWith({ '/robots.txt': held('') });
  const site = await siteWith({ '/robots.txt': FILE });
  site.routes['/sitemap.xml'] = [
    slow.url('/'),
    ...Array.from({ length: 99_998 }, (_, index) => site.url(`/${index % 10 ? 'item' : 'cart'}/${index}`)),
  ].join('\n');
  const { bench } = await benchOn(site, { view: '#pages' });
  await click(bench, 'The site’s sitemaps');
  await expect.poll(() => slow.asked('/robots.txt')).toHaveLength(1);
  await click(bench, 'Cancel');
  await expectText(bench, '.results', 'Cancelled');
  slow.routes['/robots.txt'].release();
  await click(bench, 'Try again');
  await expectText(bench, '#urls-summary', '10,000 of 100,000 URLs blocked');
  await bench.evaluate(() => document.querySelector('.grid').scrollTo(0, 1e9));
  await expect.poll(async () => (await rowsOf(bench)).at(-1)).toBe('/item/99997 Allowed');
  expect((await rowsOf(bench)).length).toBeLessThan(80);
  await fill(bench, '[aria-label="Filter URLs"]', '/9999');
  await click(bench, 'Googlebot and 11 more');
  await expect
    .poll(async () => (await rowsOf(bench)).slice(0, 2))
    .toEqual(['/cart/99990 Blocked', '/item/9999 Allowed']);
});

test('a choice writes the AI policy into the draft, and moves no search crawler', async () => {
  const { bench } = await benchOn(await siteWith({ '/robots.txt': FILE }), { view: '#ai' });
  await click(bench, 'Refuse');
  await expectText(bench, '.product-cell.pending', 'Blocked');
  await expectText(bench, '.headline', 'This edit blocks the whole site for ChatGPT');
  const draft = (await downloadFrom(bench, 'Download')).toString();
  expect(draft).toMatch(
    /^User-agent: \*\nDisallow: \/cart\n[\s\S]*User-agent: GPTBot\n[\s\S]*Content-Signal: ai-train=no/,
  );
});

test('a tidy lists its edits, and makes those that are not declined', async () => {
  const { bench } = await benchOn(
    await siteWith({ '/robots.txt': `${FILE}Disallow: /cart/a\r\nDisallow: /cart/b\r\n` }),
  );
  await click(bench, '“Disallow: /cart/b” is covered by “Disallow: /cart” on line 2');
  await expectAccessible(bench);
  await click(bench, 'Make 1 edit');
  await expectText(bench, '.headline', 'No verdict changes');
  expect((await downloadFrom(bench, 'Download')).toString()).toBe(`${FILE}Disallow: /cart/b\r\n`);
});

test('a watched site is rechecked, flagged, compared, exported and forgotten', async () => {
  const site = await siteWith({ '/robots.txt': FILE });
  const staging = await siteWith({ '/robots.txt': forAll('Disallow: /') });
  const { tab, bench } = await benchOn(site, { view: '#compare' });
  await click(bench, 'Watch this site');
  await expectText(bench, '#watch-status', '1 version kept');
  expect((await extension.call('alarms.get', 'watch')).periodInMinutes).toBe(60);
  // A History view that is left open in a background tab has not been looked at.
  await tab.page.bringToFront();
  await expect.poll(() => bench.evaluate(() => document.hidden)).toBe(true);

  site.routes['/robots.txt'] = `${FILE}Disallow: /press`;
  await extension.control.evaluate(async (origin) => {
    const done = (request) =>
      new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
    const watches = (await done(indexedDB.open('workbench')))
      .transaction('watches', 'readwrite')
      .objectStore('watches');
    await done(
      watches.put({ ...(await done(watches.get(origin))), checkedAt: Date.now() - 24 * 3_600_000 }, origin),
    );
  }, site.origin);
  const asked = site.asked('/robots.txt').length;
  await extension.call('alarms.create', 'watch', { when: Date.now() });
  await expect
    .poll(() => extension.call('runtime.sendMessage', { name: 'hasUnseenChange', argument: site.origin }))
    .toBe(true);
  expect(site.asked('/robots.txt')).toHaveLength(asked + 1);
  await expectText(await extension.popup(tab.id), '.notice', 'has changed since you last looked');

  const history = await extension.openOwn(`workbench.html?tabId=${tab.id}#compare`);
  await expectText(history, '.diff [data-tone=good]', 'Disallow: /press');
  await expectText(history, '.flips', '/press');
  await expectAccessible(history);
  site.routes['/robots.txt'] = forAll('Disallow: /press\nDisallow: /cart');
  await click(history, 'Check now');
  await expectText(history, '.compare', 'This is proved for every URL');
  await fill(history, '[name=other]', staging.origin);
  await click(history, 'Fetch and compare');
  await expectText(history, '.headline', 'This edit blocks the whole site for Google');

  expect(
    JSON.parse(await downloadFrom(history, 'Export history'))
      .versions.map(({ text }) => text)
      .at(-1),
  ).toBe(FILE);
  await click(history, 'Stop and delete');
  await click(history, 'Delete 3 versions');
  await expectText(history, '#watch-status', 'Rechecks daily');
});

test('Compare remembers the staging address for its site alone', async () => {
  const [site, staging] = [
    await siteWith({ '/robots.txt': FILE }),
    await siteWith({ '/robots.txt': forAll('Disallow: /') }),
  ];
  const { bench } = await benchOn(site, { view: '#compare' });
  await fill(bench, '[name=other]', staging.origin);
  await click(bench, 'Fetch and compare');
  await expectText(bench, '.headline', 'the whole site');

  const typedIn = (each) => each.evaluate(() => document.querySelector('[name=other]')?.value);
  const again = await benchOn(site, { view: '#compare' });
  await expect.poll(() => typedIn(again.bench)).toBe(staging.origin);
  const other = await benchOn(staging, { view: '#compare' });
  await expectText(other.bench, '#watch-status', 'Rechecks daily');
  expect(await typedIn(other.bench)).toBe('');
});

test('a watched site that answers 503 is unreachable, and gets no version', async () => {
  const site = await siteWith({ '/robots.txt': FILE });
  const { bench } = await benchOn(site, { view: '#compare' });
  await click(bench, 'Watch this site');
  await expectText(bench, '#watch-status', '1 version kept');
  site.routes['/robots.txt'] = { status: 503 };
  await click(bench, 'Check now');
  await expectText(bench, '.notice', 'is unreachable');
  expect([await textsOf(bench, '.compare'), await textsOf(bench, '#watch-status')]).toEqual([
    [],
    [expect.stringMatching(/^1 version kept.*503/)],
  ]);

  site.routes['/robots.txt'] = FILE;
  await click(bench, 'Check now');
  await expect
    .poll(() => textsOf(bench, '.notice'))
    .not.toContainEqual(expect.stringContaining('unreachable'));
});

test('a new live file reaches every view, and is merged into the draft that is downloaded', async () => {
  const site = await siteWith({ '/robots.txt': FILE });
  const { bench } = await benchOn(site);
  const recheck = (file) => {
    site.routes['/robots.txt'] = file;
    return extension.call('runtime.sendMessage', {
      name: 'snapshot',
      argument: { origin: site.origin, isPrivate: false, force: true },
    });
  };
  await recheck(`${FILE}Disallow: /one\n`);
  await expectText(bench, '.cm-content', '/one');
  await typeAtEnd(bench, '# mine');
  await expectText(bench, '#draft-status', 'Not published yet');
  await recheck(`${FILE}Disallow: /one\nDisallow: /two\n`);
  await expectText(bench, '.headline', 'Removing line 4, Disallow: /two, opens');
  await click(bench, 'Download');
  expect((await downloadFrom(bench, 'Merge and download')).toString()).toBe(
    `${FILE}Disallow: /one\nDisallow: /two\n# mine\n`,
  );
  await expectText(bench, '.headline', 'No verdict changes');
});

test.for(['Download', 'Download robots.txt'])(
  '%s notices a change that nothing has fetched yet',
  async (button) => {
    const site = await siteWith({ '/robots.txt': FILE });
    const { bench } = await benchOn(site);
    await typeAtEnd(bench, '# mine');
    await expectText(bench, '[aria-label=Publish]', 'Download robots.txt');
    site.routes['/robots.txt'] = `${FILE}Disallow: /new\n`;
    await bench.evaluate(
      (name) => [...document.querySelectorAll('button')].find((each) => each.textContent === name).click(),
      button,
    );
    expect((await downloadFrom(bench, 'Merge and download')).toString()).toBe(
      `${FILE}Disallow: /new\n# mine\n`,
    );
  },
);

test('the draft applies where the site redirects, filters outlast the switch, and a dropped CSV is asked about', async () => {
  const www = await siteWith({ '/robots.txt': FILE });
  const site = await siteWith({ '/robots.txt': redirect(www.url('/robots.txt')) });
  const { bench } = await benchOn(site);
  await typeAtEnd(bench, 'Disallow: /Blog');
  await chooseFile(
    bench,
    '.draft [type=file]',
    'pages.csv',
    `URL,Clicks\n${www.url('/Blog/a')},"1,200"\n${www.url('/blog/b')},5`,
  );
  await click(bench, 'Add it to Pages');
  await fill(bench, '[aria-label="Filter URLs"]', 'blog ');
  await expect
    .poll(() => rowsOf(bench))
    .toEqual([`${www.url('/Blog/a')} Allowed`, `${www.url('/blog/b')} Allowed`]);
  await fill(bench, '[aria-label=Show]', 'changed');
  await fill(bench, '[aria-label="Judge by"]', 'true');
  await expect.poll(() => rowsOf(bench)).toEqual([`${www.url('/Blog/a')} Blocked`]);
  await click(bench, 'robots.txt');
  await expectText(bench, '.headline', 'This edit blocks 1 page with 1,200 clicks, over 99% of the site’s');
  expect((await downloadFrom(bench, 'Report')).toString()).toContain('with 1,200 clicks');
});

test('a log given to the URL list is read in Logs, verified, weighed against the draft, and joins the list', async () => {
  const { bench } = await benchOn(await siteWith({ '/robots.txt': forAll('Disallow: /account/\n') }));
  await typeAtEnd(bench, 'Disallow: /journal');
  await click(bench, 'Add your URLs');
  await chooseFile(
    bench,
    '.pages-view [type=file]',
    'access.log.gz',
    gzipSync([...demoLog(5000, Date.now())].join('')),
  );
  await click(bench, 'Read it in Logs');
  for (const words of ['9 bots came, led by Googlebot', 'costs Googlebot 1 URL', 'Not checked: anyone can'])
    await expectText(bench, '.log-answer h3', words);
  await expectText(bench, '[aria-label^="Who fetches"]', 'Googlebot');
  await chooseFile(bench, '[aria-label=Logs] .compact [type=file]', 'googlebot.json', DEMO_RANGES);
  await expectText(bench, '.log-answer h3', 'from impostors');
  expect((await textsOf(bench, '[aria-label^="Who fetches"]'))[0]).not.toContain('Googlebot');
  await expectAccessible(bench);
  expect((await downloadFrom(bench, 'Report')).toString()).toContain('What crawlers do');
  await click(bench, 'Add its URLs to Pages');
  await click(bench, 'robots.txt');
  await expectText(bench, '.draft-view .headline', 'crawler requests');
});

test('an unknown log is read by picked columns, joined to Pages, and a range file is removed again', async () => {
  const site = await siteWith({
    '/robots.txt': FILE,
    '/': page('<p>Home</p><a href="/new">new</a><a href="/cart">cart</a>'),
    '/new': page('<p>New</p>'),
  });
  const { bench } = await benchOn(site, { view: '#site' });
  await expectText(bench, '[aria-label=Check][aria-busy=false]', 'All 2 pages can be indexed');
  await click(bench, 'Logs');
  const log = ['/', '/cart'].map((path) => `200 ${path} "Googlebot/2.1 (x)" 203.0.113.9`).join('\n');
  await chooseFile(bench, '[aria-label=Logs] [type=file]', 'edge.log', log);
  await expectText(bench, '.format-form', '/cart');
  expect((await textsOf(bench, '.format-form'))[0]).not.toContain('203.0');
  await expectAccessible(bench);
  for (const [index, field] of ['status', 'request', 'userAgent', 'address'].entries())
    await fill(bench, `.picks [name=${field}]`, String(index + 1));
  await click(bench, 'Read it this way');
  await expectText(bench, '.sample-rows', 'Googlebot/cart200');
  await expectText(bench, '[aria-label^="Which pages"]', 'asked for 1 of 2 indexable pages');
  await expectText(bench, '[aria-label^="Where does"]', '50% of its 2 requests');
  await chooseFile(bench, '[aria-label=Logs] .compact [type=file]', 'googlebot.json', DEMO_RANGES);
  await expectText(bench, '.log-answer h3', '2 from impostors');
  await click(bench, 'Remove it');
  await expectText(bench, '.log-answer h3', 'Not checked: anyone can');
});

test('a request through an unknown proxy is unchecked until the user names that proxy', async () => {
  const { bench } = await benchOn(await siteWith({ '/robots.txt': FILE }), { view: '#logs' });
  const line = `8.8.4.9 - - [30/Dec/2026:10:00:00 +0000] "GET / HTTP/1.1" 200 5 "-" "Googlebot/2.1" "66.249.66.1"\n`;
  await chooseFile(bench, '[aria-label=Logs] [type=file]', 'access.log', line.repeat(3));
  await chooseFile(
    bench,
    '[aria-label=Logs] .compact [type=file]',
    'googlebot.json',
    '{"prefixes":[{"ipv4Prefix":"66.249.66.0/27"}]}',
  );
  await click(bench, 'Name your own proxies');
  await expectText(bench, '.log-answer h3', '0 requests verified, 0 from impostors, 3 not checked');
  await fill(bench, '[name=proxies]', '8.8.4.0/24');
  await click(bench, 'Read again');
  await expectText(bench, '.log-answer h3', '3 requests verified');
});
