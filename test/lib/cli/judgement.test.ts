import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { describe, expect, test } from 'vitest';
import { redirect } from '../../../scripts/support/site.ts';
import { runFaked, scratchFolder } from '../../support/command.ts';
import { ORIGIN } from '../../support/fakes.ts';
import { article, sitemapOf } from '../../support/pages.ts';

const NOINDEX = '<meta name="robots" content="noindex">';
const canonical = (href) => `<link rel="canonical" href="${href}">`;
const PRODUCTS = ['kettle', 'teapot', 'cup', 'strainer'].map((name) => `/products/${name}`);
const PAGES = ['/about', '/jobs', '/press', '/help', '/story', '/stores', ...PRODUCTS];

/** `headOf` gives each page's head. */
const shop = (headOf = () => '', more = {}) => ({
  '/robots.txt': 'User-agent: *\nDisallow: /cart',
  '/': article('home', [...PAGES, '/cart', '/login', '/stores?near=me'], headOf('/')),
  ...Object.fromEntries(PAGES.map((path) => [path, article(path.split('/').at(-1), [], headOf(path))])),
  '/stores?near=me': article('stores', [], canonical(`${ORIGIN}/stores`)),
  '/login': article('login', [], NOINDEX),
  ...more,
});
const forProducts = (head) => (path) => (PRODUCTS.includes(path) ? head : '');

function recordOf(result) {
  const record = JSON.parse(result.stdout);
  const found = record.findings
    .filter(({ severity }) => severity !== 'info' && severity !== 'low')
    .map(({ id, cause, pattern }) => [id, cause, pattern].filter(Boolean).join(' '));
  return { ...result, ...record, found };
}
async function audit(routes, flags = [], files = {}) {
  const [site, at] = [
    Object.fromEntries(Object.entries(routes).map(([path, answer]) => [ORIGIN + path, answer])),
    scratchFolder(files),
  ];
  return recordOf(
    await runFaked(
      [
        'audit',
        ORIGIN,
        '--all',
        '--json',
        '--fail-on',
        'high',
        ...flags.map((flag) => (flag in files ? at(flag) : flag)),
      ],
      { site },
    ),
  );
}

test('a sound shop is calm, and only its pages are counted', async () => {
  const { summary, found, code } = await audit(shop());
  expect([summary.headline, summary.tone, found, code]).toEqual([
    'All 11 pages can be indexed.',
    'good',
    [],
    0,
  ]);
  expect(summary.roles).toEqual({ page: 11, alias: 1, kept_out: 2, dead: 0, file: 0 });
});

test.each([
  ['noindex', shop(() => NOINDEX)],
  ['canonical_elsewhere', shop((path) => canonical(`https://staging.example.org${path}`))],
  ['canonical_elsewhere', shop(() => canonical(`${ORIGIN}/`))],
  ['blocked_by_robots', shop(undefined, { '/robots.txt': 'User-agent: *\nDisallow: /' })],
  ['soft_404', shop(undefined, Object.fromEntries(PAGES.map((path) => [path, redirect('/')])))],
  ['page_error', shop(undefined, Object.fromEntries(PAGES.map((path) => [path, { status: 404 }])))],
])('a site that is lost to %s says so first, without a sitemap (%#)', async (cause, routes) => {
  const { summary, found, code } = await audit(routes);
  expect([found[0], summary.tone, code]).toEqual([
    expect.stringContaining(`site_not_indexable ${cause}`),
    'bad',
    1,
  ]);
});

describe('a template that says noindex', () => {
  const broken = shop(forProducts(NOINDEX));
  const policy = (line) => [
    ['--policy', 'policy.yaml'],
    { 'policy.yaml': `version: 1\nexpect:\n  - ${line}` },
  ];

  test('is one question, while nothing tells what was meant', async () => {
    const { findings, code } = await audit(broken);
    expect([code, findings.filter(({ question }) => question).map(({ title }) => title)]).toEqual([
      0,
      ['4 pages under /products/ say noindex. Is that meant?'],
    ]);
  });

  test('is one fault by the sitemap, the policy or the baseline', async () => {
    const listed = await audit({ ...broken, '/sitemap.xml': sitemapOf(['/', ...PAGES]) });
    const stated = await audit(broken, ...policy('indexable: [/products/*]'));
    const lost = await audit(broken, ['--baseline', 'old.json'], {
      'old.json': (await audit(shop())).stdout,
    });
    expect([listed, stated, lost].map(({ found, code }) => [...found, code])).toEqual(
      ['sitemap_url_not_indexable', 'pages_not_indexable', 'pages_lost'].map((id) => [
        `${id} noindex /products/*`,
        1,
      ]),
    );
  });

  test('is no fault if the policy keeps it out, and its loss then is one', async () => {
    const keptOut = policy('not-indexable: [/products/*]');
    expect((await audit(broken, ...keptOut)).findings.filter(({ cause }) => cause === 'noindex')).toEqual([]);
    expect((await audit(shop(), ...keptOut)).found).toEqual(['pages_not_kept_out /products/*']);
  });

  test('passes against its own baseline, and fails once it spreads', async () => {
    const sitemap = { '/sitemap.xml': sitemapOf(['/', ...PAGES]) };
    const baseline = [
      ['--baseline', 'old.json'],
      { 'old.json': (await audit({ ...broken, ...sitemap })).stdout },
    ];
    expect((await audit({ ...broken, ...sitemap }, ...baseline)).code).toBe(0);
    const worse = await audit({ ...broken, ...sitemap, '/help': article('help', [], NOINDEX) }, ...baseline);
    expect([worse.code, worse.findings[0].urls]).toEqual([1, [`${ORIGIN}/help`]]);
  });
});

test('a home page that says nofollow is named as the reason why nothing else was seen', async () => {
  const { skipped } = await audit(shop(() => '<meta name="robots" content="noindex, nofollow">'));
  expect(skipped.map(({ reason }) => reason)).toEqual([
    'the home page says nofollow, so its links were not followed',
  ]);
});

test('what --exclude leaves out is not fetched, and makes no orphan', async () => {
  const routes = shop(undefined, {
    '/sitemap.xml': sitemapOf(['/', ...PAGES, '/deep']),
    '/products/cup': article('cup', ['/deep']),
    '/deep': article('deep'),
  });
  const { urls, found } = await audit(routes, ['--exclude', '/products/']);
  expect([urls.filter((url) => url.includes('/products/')), found]).toEqual([[], []]);
});

test.each([
  ['sitemap_invalid', { '/sitemap.xml': sitemapOf(PAGES, 'http://localhost:3000') }],
  [
    'resource_broken',
    { '/help': article('help', [], '<link rel="stylesheet" href="/old.css">'), '/old.css': { status: 404 } },
  ],
  ['link_to_development', { '/help': article('help', ['http://localhost:3000/help']) }],
])('%s is found', async (id, more) => {
  expect((await audit(shop(undefined, more))).found).toEqual([expect.stringContaining(id)]);
});

describe('a build', () => {
  async function auditBuild(files, ...flags) {
    const at = scratchFolder();
    for (const [name, content] of Object.entries({
      'dist/index.html': article('home', ['/a.html']),
      'dist/a.html': article('a'),
      ...files,
    })) {
      mkdirSync(dirname(at(name)), { recursive: true });
      writeFileSync(at(name), content.body ?? content);
    }
    return recordOf(await runFaked(['audit', at('dist'), '--as', ORIGIN, '--all', '--json', ...flags]));
  }

  test.each([
    ['netlify', { 'netlify.toml': '[[headers]]\nfor = "/*"\n[headers.values]\nX-Robots-Tag = "noindex"' }],
    [
      'vercel',
      {
        'vercel.json':
          '{"headers":[{"source":"/(.*)","headers":[{"key":"X-Robots-Tag","value":"noindex"}]}]}',
      },
    ],
    [
      'cloudflare',
      { 'wrangler.toml': 'pages_build_output_dir = "dist"', 'dist/_headers': '/*\nX-Robots-Tag: noindex' },
    ],
  ])('for %s is served with that host’s headers', async (host, files) => {
    const { config, found } = await auditBuild(files);
    expect([config.host, found[0]]).toEqual([host, expect.stringContaining('site_not_indexable noindex')]);
    expect((await auditBuild(files, '--host', 'github')).found).toEqual([]);
  });

  test('has its unlinked files checked too', async () => {
    const { pages } = await auditBuild({ 'dist/lonely/index.html': article('lonely') });
    expect(pages.map(({ url }) => url)).toContain(`${ORIGIN}/lonely/`);
  });
});

test.each([
  ['WordPress', '/wp-content/theme.css', () => NOINDEX, 'untick “Discourage search engines'],
  [
    'Next.js',
    '/_next/static/app.css',
    forProducts(`<div></div>${canonical(`${ORIGIN}/about`)}`),
    'htmlLimitedBots',
  ],
])('a fix names the setting of %s', async (_, style, headOf, setting) => {
  const head = (path) => `<link rel="stylesheet" href="${style}">${headOf(path)}`;
  const { findings } = await audit(shop(head, { [style]: 'p {}' }));
  expect(findings[0].fix).toContain(setting);
});
