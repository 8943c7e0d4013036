// The production build on made-up sites, brought into the states that the pictures show.

import type { Page, Viewport } from 'puppeteer-core';
import { DEMO_RANGES, demoLog } from '../demo/demo-log.ts';
import { serveDemo } from '../demo/demo-site.ts';
import { launch, type RunningExtension } from '../support/launch.ts';
import { type Route, serve } from '../support/site.ts';

const TEA = 'http://tea.test';
const refusing = (...tokens: string[]): string =>
  `User-agent: *\nDisallow: /admin/\n\n${tokens.map((token) => `User-agent: ${token}\nDisallow: /\n`).join('\n')}`;

const OTHER_SITES: Record<string, Route> = {
  'journal.tea.test': 'User-agent: *\nContent-Signal: search=yes, ai-input=yes, ai-train=no\nAllow: /\n',
  'kettles.test': refusing('GPTBot', 'CCBot'),
  'wholesale.tea.test': 'User-agent: *\nDisallow: /\n',
  'recipes.test': refusing('bingbot', 'PerplexityBot'),
  'gardens.test': { status: 404 },
  'staging.tea.test': { status: 401 },
};

export interface Stage {
  extension: RunningExtension;
  close(): Promise<unknown>;
}

/** Each name is mapped to its server's port, so that no picture shows a port. */
export async function openStage(): Promise<Stage> {
  const demo = await serveDemo({ host: 'tea.test' });
  demo.routes['/robots.txt'] = String(demo.routes['/robots.txt']).replace(demo.origin, TEA);
  const others = await Promise.all(
    Object.entries(OTHER_SITES).map(([host, route]) => serve({ '/robots.txt': route }, { host })),
  );
  const sites = [demo, ...others];
  const rules = sites.map(({ origin, port }) => `MAP ${new URL(origin).hostname} 127.0.0.1:${port}`);
  const extension = await launch('chromium', { args: [`--host-resolver-rules=${rules}, MAP * ~NOTFOUND`] });
  return { extension, close: () => Promise.all([extension.browser, ...sites].map((each) => each.close())) };
}

export const inScheme = (page: Page, value: 'light' | 'dark'): Promise<void> =>
  page.emulateMediaFeatures([{ name: 'prefers-color-scheme', value }]);

const press = (page: Page, text: string): Promise<void> => page.locator(`button::-p-text(${text})`).click();

async function giveFile(page: Page, selector: string, name: string, text: string): Promise<void> {
  await (await page.waitForSelector(selector))?.evaluate(
    (input, fileName, content) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([content], fileName));
      Object.assign(input, { files: transfer.files }).dispatchEvent(new Event('change'));
    },
    name,
    text,
  );
}

export async function popupScene({ extension }: Stage, path: string, panel: string): Promise<Page> {
  const tab = await extension.open(TEA + path);
  const popup = await extension.popup(tab.id, { width: 420, height: 600, deviceScaleFactor: 2 });
  await popup.waitForSelector('#tab-findings .pill');
  await popup.click(`#tab-${panel}`);
  await popup.waitForSelector(`#tab-${panel}[aria-selected=true]`);
  await popup.waitForSelector('.busy', { hidden: true });
  return popup;
}

const workbenchOn = ({ extension }: Stage, view: string, viewport: Viewport): Promise<Page> =>
  extension.openOwn(`workbench.html?url=${encodeURIComponent(`${TEA}/shop/oolong`)}#${view}`, viewport);

export async function draftScene(stage: Stage, viewport: Viewport): Promise<Page> {
  const page = await workbenchOn(stage, 'draft', viewport);
  await page.waitForSelector('.cm-line');
  await (await page.$$('.cm-line'))[8]?.click();
  await page.keyboard.type('\nDisallow: /shop/o\nAllow: /account/help');
  await page.waitForSelector('.changes[aria-busy=false] ::-p-text(/account/help)');
  await page.evaluate(() => (document.activeElement as HTMLElement).blur());
  return page;
}

export async function logsScene(stage: Stage, viewport: Viewport): Promise<Page> {
  const page = await workbenchOn(stage, 'logs', viewport);
  await giveFile(
    page,
    '[aria-label=Logs] [type=file]',
    'access.log',
    [...demoLog(20_000, Date.now())].join(''),
  );
  await giveFile(page, '[aria-label=Logs] .compact [type=file]', 'googlebot.json', DEMO_RANGES);
  await page.waitForSelector('.log-answer ::-p-text(from impostors)');
  return page;
}

export async function sitesScene({ extension }: Stage, viewport: Viewport): Promise<Page> {
  const page = await extension.openOwn('workbench.html', viewport);
  await page
    .locator('[name=sites]')
    .fill([TEA, ...Object.keys(OTHER_SITES).map((host) => `http://${host}`)].join('\n'));
  await press(page, 'Add sites');
  await page.waitForSelector('.sites-table ::-p-text(401)');
  await page.waitForSelector('.progress', { hidden: true });
  await page.locator('[aria-label=Policy] ::-p-text(Refuse)').click();
  await page.waitForSelector('.intro h2::-p-text(the policy)');
  await page.evaluate(() => scrollTo(0, 0));
  return page;
}
