// `npm run screenshots`: the README's pictures, from the production build on the demo site.

import type { Page } from 'puppeteer-core';
import { serveDemo } from '../demo/demo-site.ts';
import { launch } from '../support/launch.ts';

const site = await serveDemo('tea.test');
const extension = await launch();
const inScheme = (page: Page, value: string): Promise<void> =>
  page.emulateMediaFeatures([{ name: 'prefers-color-scheme', value }]);

async function popupPicture(path: string, scheme: string, panel: string): Promise<string> {
  const popup = await extension.popup((await extension.open(site.url(path))).id, {
    width: 420,
    height: 600,
    deviceScaleFactor: 2,
  });
  await inScheme(popup, scheme);
  await popup.waitForSelector('#tab-findings .pill');
  await popup.click(`#tab-${panel}`);
  await popup.waitForSelector(`#tab-${panel}[aria-selected=true]`);
  await popup.waitForSelector('.busy', { hidden: true });
  return popup.screenshot({ encoding: 'base64' });
}

const pictures = [
  await popupPicture('/shop/cart?step=2', 'light', 'crawlers'),
  await popupPicture('/shop/oolong', 'dark', 'ai'),
  await popupPicture('/shop/?sort=price', 'light', 'file'),
];
const sheet = await extension.browser.newPage();
await sheet.setViewport({ width: 1356, height: 648, deviceScaleFactor: 1.5 });
await sheet.setContent(`<style>body{display:flex;gap:24px;margin:24px}img{width:420px;border-radius:14px;box-shadow:0 0 0 1px #8885,0 4px 14px #0002}</style>
${pictures.map((picture) => `<img src="data:image/png;base64,${picture}">`).join('')}`);
await sheet.screenshot({ path: 'docs/images/popup.png', omitBackground: true });

const workbench = await extension.openOwn(
  `workbench.html?url=${encodeURIComponent(site.url('/shop/oolong'))}`,
  {
    width: 1356,
    height: 780,
    deviceScaleFactor: 1.5,
  },
);
await inScheme(workbench, 'light');
await workbench.waitForSelector('.cm-line');
await (await workbench.$$('.cm-line'))[8]?.click();
await workbench.keyboard.type('\nDisallow: /shop/o\nAllow: /account/help');
await workbench.waitForSelector('.changes[aria-busy=false] .flips li:nth-child(3)');
await workbench.screenshot({ path: 'docs/images/workbench.png' });

await extension.browser.close();
await site.close();
