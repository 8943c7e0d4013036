import { expect, test } from 'vitest';
import { page, redirect } from '../../scripts/support/site.ts';
import { article, searchConsoleZip, sitemapOf, zipOf } from '../support/pages.ts';
import {
  chooseFiles,
  click,
  downloadFrom,
  expectAccessible,
  expectText,
  fill,
  forAll,
  held,
  siteWith,
  textsOf,
  useExtension,
} from './harness.ts';

const extension = useExtension();
const NOINDEX = '<meta name="robots" content="noindex">';

const benchOn = (site, view) =>
  extension.openOwn(`workbench.html?url=${encodeURIComponent(site.url('/robots.txt'))}${view}`);
const titlesIn = (bench, card) => textsOf(bench, `[aria-label="${card}"] .problem > summary`);
const isIdle = (bench) => expectText(bench, '[aria-label=Check][aria-busy=false]', 'Checked');

test('the popup starts a check of the whole site, and a second one says what was fixed', async () => {
  const site = await siteWith({
    '/robots.txt': forAll('Disallow: /cart'),
    '/': article('home', ['/blog/a', '/blog/b', '/gone', '/cart', '/old']),
    '/blog/a': article('a'),
    '/blog/b': article('b', [], NOINDEX),
    '/gone': { status: 404 },
    '/old': redirect('/blog/a'),
    '/orphan': article('orphan'),
  });
  site.routes['/sitemap.xml'] = sitemapOf(['/', '/blog/a', '/blog/b', '/orphan'], site.origin);
  const tab = await extension.open(site.url('/'));
  const popup = await extension.popup(tab.id);
  await click(popup, 'Page');
  await expectText(popup, '#panel', 'Check the whole site');

  const bench = await extension.openOwn(`workbench.html?tabId=${tab.id}#site`);
  await isIdle(bench);
  await expectText(bench, '.headline h2', '1 of 4 pages cannot be indexed.');
  expect(await titlesIn(bench, 'What to fix')).toEqual([
    '/blog/b says noindex, but is in the sitemap',
    '1 link is broken',
    'No link leads to 1 page',
    '1 link leads to a redirect',
  ]);
  expect([site.asked('/cart'), site.asked('/blog/a').length]).toEqual([[], 1]);
  await click(bench, 'blog/');
  await click(bench, 'Show its 2 pages');
  await expect
    .poll(() => textsOf(bench, '.grid tbody td:nth-child(3)'))
    .toEqual(['Indexable', 'It says noindex']);
  await click(bench, 'Robots directives');
  await expect.poll(() => textsOf(bench, '.grid tbody th')).toEqual(['/blog/b', '/blog/a']);
  await click(bench, 'It says noindex');
  await expectAccessible(bench);
  expect((await downloadFrom(bench, 'Report')).toString()).toContain('What to fix');
  expect((await downloadFrom(bench, 'CSV')).toString()).toContain(
    `404,1,false,1,${site.url('/')},link_broken`,
  );

  site.routes['/blog/b'] = article('b');
  site.routes['/blog/a'] = { status: 500 };
  await click(bench, 'Check the whole site');
  await expectText(bench, '.headline', 'Since the last check: 1 page fixed, 2 with a new problem');
});

test('a check is paused, survives a reload, and resumes without asking twice', async () => {
  const paths = Array.from({ length: 12 }, (_, index) => `/${index}`);
  const site = await siteWith({ '/': article('home', ['/first', ...paths]), '/first': article('first') });
  for (const path of paths) site.routes[path] = held(article(`page ${'abcdefghijkl'[path.slice(1)]}`));
  const bench = await benchOn(site, '#site');
  await expectText(bench, '.legend', '2 indexable');
  await click(bench, 'Pause');
  await expectText(bench, '[aria-label=Check]', 'Paused');

  const reloaded = await benchOn(site, '#pages');
  await expectText(reloaded, '.headline', 'All 2 pages checked can be indexed');
  await expectText(reloaded, '.legend', '12 not checked yet');
  for (const path of paths) site.routes[path].release();
  await click(reloaded, 'Resume');
  await expectText(reloaded, '.headline h2', 'All 14 pages can be indexed');
  expect([site.asked('/').length, site.asked('/first').length]).toEqual([1, 1]);
});

test('pasted rows are checked and ranked by their clicks, and one page is tried as the crawler', async () => {
  const isCrawler = ({ headers }) => /Googlebot/.test(headers['user-agent']);
  const site = await siteWith({
    '/robots.txt': forAll('Disallow: /cart'),
    '/gone': { status: 410 },
    '/': (request) => (isCrawler(request) ? { status: 403 } : page()),
  });
  const bench = await benchOn(site, '#pages');
  await fill(bench, '[name=urls]', 'Page\tClicks\n/\t100\n/gone\t70\n/cart/1\t20\n/cart/2\t10');
  await click(bench, 'Add URLs');
  await click(bench, 'Check the 4 listed pages');
  await isIdle(bench);
  await expectText(bench, '.headline', 'The pages that are left out had 100 clicks, 50% of the list’s');
  expect(await titlesIn(bench, 'What to fix')).toEqual([
    '/gone answers 410 70 clicks',
    '2 pages under /cart/ are disallowed by robots.txt 30 clicks',
  ]);
  await click(bench, 'Indexable');
  await click(bench, 'Run full check');
  await expectText(bench, '.page-detail', 'The server turns Googlebot away');
  const tab = await extension.open(site.url('/'));
  expect([tab.id > 0, site.asked('/cart/1'), isCrawler(site.asked('/').at(-1))]).toEqual([true, [], false]);
});

test('Search Console’s zips are joined with its clicks, and a second check counts only what was fixed', async () => {
  const site = await siteWith({
    '/still': article('still', [], NOINDEX),
    '/fixed': article('fixed'),
    '/soft': { status: 404 },
  });
  const bench = await benchOn(site, '#pages');
  await chooseFiles(bench, '.pages-view [type=file]', {
    'Coverage.zip': searchConsoleZip('Excluded by ‘noindex’ tag', [site.url('/still'), site.url('/fixed')]),
    'Coverage (1).zip': searchConsoleZip('Soft 404', [site.url('/soft')]),
    'Performance.zip': zipOf({
      'Pages.csv': `Top pages,Clicks\n${site.url('/still')},70\n${site.url('/soft')},5`,
    }),
  });
  await click(bench, 'Check the 3 listed pages');
  await isIdle(bench);
  expect(await titlesIn(bench, 'Beside Search Console')).toEqual([
    'Still so 1 URL, 70 clicks',
    'Fixed since 2 URLs, 5 clicks',
  ]);

  site.routes['/still'] = article('still');
  await click(bench, 'Check the 3 listed pages');
  await expectText(
    bench,
    '[aria-busy=false] .headline',
    'Since the last check: 1 page fixed, 0 with a new problem',
  );
});

test('a question is answered, undone and exported for CI', async () => {
  const site = await siteWith({
    '/': article('home', ['/a', '/b', '/c', '/offers/1', '/offers/2']),
    ...Object.fromEntries(['a', 'b', 'c'].map((name) => [`/${name}`, article(name)])),
    '/offers/1': article('one', [], NOINDEX),
    '/offers/2': article('two', [], NOINDEX),
  });
  const bench = await benchOn(site, '#site');
  await isIdle(bench);
  expect(await titlesIn(bench, 'Questions')).toEqual(['2 pages under /offers/ say noindex. Is that meant?']);
  await click(bench, 'These should be indexed');
  await expectText(bench, '.headline[data-tone=bad]', '2 of 6 pages cannot be indexed');
  await click(bench, 'Undo');
  await click(bench, 'That is intended');
  await expect.poll(() => titlesIn(bench, 'Questions')).toEqual([]);
  expect((await downloadFrom(bench, 'Policy for CI')).toString()).toBe(
    'version: 1\nexpect:\n  - not-indexable: [/offers/*]\n',
  );
  await click(bench, 'Undo');
  await expectText(bench, '[aria-label=Questions]', 'Is that meant?');
});

test('a redirect map is judged as a move, and the table’s CSV holds what it shows', async () => {
  const site = await siteWith({
    '/old/a': redirect('/new/a'),
    '/old/b': redirect('/new/a'),
    '/new/a': article('a'),
    '/new/b': article('b'),
  });
  const bench = await benchOn(site, '#pages');
  await fill(bench, '[name=urls]', 'Old\tNew\tClicks\n/old/a\t/new/a\t30\n/old/b\t/new/b\t10');
  await click(bench, 'Add URLs');
  await fill(bench, '[name=to]', '2');
  await click(bench, 'Check the redirect map');
  await isIdle(bench);
  await expectText(
    bench,
    '.headline',
    '1 of 2 old URLs arrives at the right page in one permanent hop.That is 30 clicks, 75%',
  );
  await fill(bench, '[aria-label="Finding or pattern"]', 'They lead to another page than planned');
  const [, row, end] = (await downloadFrom(bench, 'These rows as CSV')).toString().split('\r\n');
  expect([row, end]).toEqual([expect.stringMatching(/\/old\/b,.*\/new\/b,wrong_page/), '']);
});
