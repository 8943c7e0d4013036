// Every screen in its main states. The gallery, the manual's pictures and a browser test all show these.

import type { Page, Viewport } from 'puppeteer-core';
import { DEMO_RANGES, demoLog } from '../demo/demo-log.ts';
import { chooseFile, click, downloadFrom, fill, gone, shown, textsOf } from '../support/drive.ts';
import type { Stage } from './stage.ts';

export type Scene = (stage: Stage, viewport: Viewport) => Promise<Page>;

/** The popup or the side panel on a demo page, once it says `text`. */
const beside =
  (file: string, path: string, text: string, ...steps: ((page: Page) => Promise<unknown>)[]): Scene =>
  async ({ extension, tea }, viewport) => {
    // The home page signs the visitor in.
    const tab = await extension.open(`${tea}/`);
    await tab.page.goto(tea + path);
    const page = await extension.openOwn(`${file}.html?tabId=${tab.id}`, viewport);
    await shown(page, '#tab-findings .pill');
    await shown(page, '.verdict', text);
    for (const step of steps) await step(page);
    await gone(page, '.busy');
    return page;
  };

const onTab = (name: string) => async (page: Page) => {
  await page.evaluate((id) => document.getElementById(id)?.click(), `tab-${name}`);
  await shown(page, `#tab-${name}[aria-selected=true]`);
};

const unfolded = (page: Page): Promise<unknown> =>
  page.evaluate(() => document.querySelector<HTMLElement>('#panel summary')?.click());

async function fullyChecked(page: Page): Promise<void> {
  await click(page, 'Run full check');
  await shown(page, '.crawler-copy');
  await gone(page, '.progress');
}

async function rendered(page: Page): Promise<void> {
  if ((await textsOf(page, '.offer')).join().includes('Firefox does not')) return;
  await click(page, 'See it as Googlebot');
  await shown(page, '.crawler-copy');
  await gone(page, '.progress');
  await page.evaluate(() => document.querySelector('.full-check')?.scrollIntoView());
}

const pageScenes = (file: string) =>
  ({
    healthy: beside(file, '/shop/oolong', 'can index'),
    blocked: beside(file, '/shop/cart?step=2', 'Blocked', unfolded),
    noindex: beside(file, '/thanks', 'noindex'),
    'signed in': beside(file, '/club', 'signed in'),
    'at risk': beside(file, '/shop/gift-box', 'May not be'),
    challenge: beside(file, '/wholesale', 'Not confirmed'),
    'full check': beside(file, '/press/app', 'can index', onTab('page'), fullyChecked),
    rendered: beside(file, '/press/app', 'can index', onTab('page'), rendered),
    AI: beside(file, '/shop/oolong', 'can index', onTab('ai'), (page) =>
      page.evaluate(() => document.querySelector<HTMLElement>('.product-cell')?.click()),
    ),
    file: beside(file, '/shop/cart', 'Blocked', onTab('file')),
    findings: beside(file, '/about', 'can index', onTab('findings')),
  }) satisfies Record<string, Scene>;

export const POPUP = pageScenes('popup');

const idle: Scene = async ({ extension }, viewport) =>
  extension.popup((await extension.call<{ id: number }>('tabs.getCurrent')).id, viewport);

const options =
  (query: string): Scene =>
  async ({ extension }, viewport) => {
    const page = await extension.openOwn(`options.html${query}`, viewport);
    await shown(page, '[name=forced-reading]');
    return page;
  };

const workbenchOn = ({ extension, tea }: Stage, view: string, viewport: Viewport): Promise<Page> =>
  extension.openOwn(`workbench.html?url=${encodeURIComponent(`${tea}/shop/oolong`)}#${view}`, viewport);

/** The site is checked once, and later scenes find that check. */
const wholeSite: Scene = async (stage, viewport) => {
  const page = await workbenchOn(stage, checked.has(stage) ? 'pages' : 'site', viewport);
  checked.add(stage);
  await shown(page, '[aria-label=Check][aria-busy=false]', 'Checked');
  await shown(page, '.grid', '/shop/');
  return page;
};
const checked = new WeakSet<Stage>();

const EDIT = 'Disallow: /*?sort=\nDisallow: /shop/o\nAllow: /account/help';

export const WORKBENCH = {
  async sites({ extension, origins }, viewport) {
    const page = await extension.openOwn('workbench.html', viewport);
    await fill(page, '[name=sites]', origins.join('\n'));
    await click(page, 'Add sites');
    await shown(page, '.sites-table', '401');
    await gone(page, '.progress');
    await click(page, 'Refuse');
    await shown(page, '.intro h2', 'the policy');
    await page.evaluate(() => scrollTo(0, 0));
    return page;
  },
  async draft(stage, viewport) {
    const page = await workbenchOn(stage, 'draft', viewport);
    await shown(page, '.cm-line');
    const live = await page.evaluate(async (url) => (await fetch(url)).text(), `${stage.tea}/robots.txt`);
    await chooseFile(page, '.draft-view [type=file]', 'robots.txt', live.replace('Disallow: /*?sort=', EDIT));
    await shown(page, '.changes[aria-busy=false]', '/account/help');
    return page;
  },
  async 'AI choices'(stage, viewport) {
    const page = await workbenchOn(stage, 'ai', viewport);
    await shown(page, '.cm-line');
    await page.evaluate(() =>
      document.querySelector<HTMLElement>('[name=ai-training][value=refuse]')?.click(),
    );
    await click(page, 'Except');
    await shown(page, '.product-cell.pending');
    await shown(page, '.changes[aria-busy=false]');
    return page;
  },
  async publish(stage, viewport) {
    const page = await workbenchOn(stage, 'ai', viewport);
    await shown(page, '.cm-line');
    await page.evaluate(() =>
      document.querySelector<HTMLElement>('[name=ai-training][value=refuse]')?.click(),
    );
    await click(page, 'Check that it is live');
    await shown(page, '[aria-label=Publish] [role=status]');
    await page.evaluate(() => document.querySelector('[aria-label=Publish]')?.scrollIntoView());
    return page;
  },
  async list(stage, viewport) {
    const page = await workbenchOn(stage, 'pages', viewport);
    await click(page, 'The site’s sitemaps');
    await shown(page, '.pages-view table', '/press/');
    return page;
  },
  pages: wholeSite,
  async 'one page'(stage, viewport) {
    const page = await wholeSite(stage, viewport);
    await page.evaluate(() => document.querySelector<HTMLElement>('.legend [data-tone=bad]')?.click());
    await shown(page, '.grid tbody tr:first-child td:nth-child(3):has([data-tone=bad])');
    await page.evaluate(() => document.querySelector<HTMLElement>('.grid .cell')?.click());
    await shown(page, '.page-detail');
    await page.evaluate(() => document.querySelector('.results')?.scrollIntoView());
    return page;
  },
  /** On a site of its own, whose list the other scenes do not share. */
  async move({ extension, tea, origins }, viewport) {
    const page = await extension.openOwn(
      `workbench.html?url=${encodeURIComponent(`${origins[1]}/robots.txt`)}#pages`,
      viewport,
    );
    const rows = [
      ['/shop/wulong', '/shop/oolong', 1840],
      ['/shop/green', '/shop/sencha', 920],
      ['/thanks', '/about', 35],
    ];
    await fill(
      page,
      '[name=urls]',
      `Old\tNew\tClicks\n${rows.map(([from, to, clicks]) => `${tea}${from}\t${tea}${to}\t${clicks}`).join('\n')}`,
    );
    await click(page, 'Add URLs');
    await fill(page, '[name=to]', '2');
    await click(page, 'Check the redirect map');
    await shown(page, '[aria-label=Check][aria-busy=false]', 'old URLs');
    return page;
  },
  async logs(stage, viewport) {
    const page = await workbenchOn(stage, 'logs', viewport);
    await chooseFile(
      page,
      '[aria-label=Logs] [type=file]',
      'access.log',
      [...demoLog(20_000, Date.now())].join(''),
    );
    await chooseFile(page, '[aria-label=Logs] .compact [type=file]', 'googlebot.json', DEMO_RANGES);
    await shown(page, '.log-answer', 'from impostors');
    return page;
  },
  async 'unknown log'(stage, viewport) {
    const page = await workbenchOn(stage, 'logs', viewport);
    const line = '200 /shop/oolong 5120 "Mozilla/5.0 (compatible; Googlebot/2.1)" 192.0.2.1 1798000000\n';
    await chooseFile(page, '[aria-label=Logs] [type=file]', 'edge.log', line.repeat(3));
    await shown(page, '.format-form');
    return page;
  },
  async compare(stage, viewport) {
    const page = await workbenchOn(stage, 'compare', viewport);
    await shown(page, '.changes[aria-busy=false]');
    return page;
  },
} satisfies Record<string, Scene>;

const reportFrom =
  (scene: Scene): Scene =>
  async (stage, viewport) => {
    const html = await downloadFrom(await scene(stage, viewport), 'Report');
    const page = await stage.extension.browser.newPage();
    await page.setViewport(viewport);
    await page.goto(`data:text/html;base64,${html.toString('base64')}`);
    return page;
  };

export interface Sheet {
  viewport: Viewport;
  scenes: Record<string, Scene>;
}

export const SHEETS: Record<string, Sheet> = {
  popup: { viewport: { width: 420, height: 600 }, scenes: { ...POPUP, 'not a web page': idle } },
  'side-panel-240': { viewport: { width: 240, height: 800 }, scenes: pageScenes('sidepanel') },
  'side-panel-400': { viewport: { width: 400, height: 800 }, scenes: pageScenes('sidepanel') },
  options: {
    viewport: { width: 900, height: 1500 },
    scenes: { welcome: options('?welcome'), options: options('') },
  },
  workbench: { viewport: { width: 1280, height: 800 }, scenes: WORKBENCH },
  reports: {
    viewport: { width: 900, height: 1000 },
    scenes: {
      sites: reportFrom(WORKBENCH.sites),
      pages: reportFrom(WORKBENCH.pages),
      move: reportFrom(WORKBENCH.move),
      changes: reportFrom(WORKBENCH.draft),
      logs: reportFrom(WORKBENCH.logs),
    },
  },
};

/** Shows a scene to `use`, and then closes the tabs that it opened. */
export async function inScene<Result>(
  stage: Stage,
  scene: Scene,
  viewport: Viewport,
  use: (page: Page) => Promise<Result>,
): Promise<Result> {
  const { call } = stage.extension;
  const tabIds = async (): Promise<number[]> =>
    (await call<{ id: number }[]>('tabs.query', {})).map(({ id }) => id);
  const before = await tabIds();
  try {
    return await use(await scene(stage, viewport));
  } finally {
    await call(
      'tabs.remove',
      (await tabIds()).filter((id) => !before.includes(id)),
    );
  }
}
