// `npm start`: the production build in a real browser, on the demo site.

import { createHash } from 'node:crypto';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { HAS_DISPLAY } from '../support/find-browser.ts';
import { launch, until } from '../support/launch.ts';
import { serveDemo } from './demo-site.ts';

const PICTURE = '.output/popup.png';
const path = realpathSync('.output/chrome-mv3');

/** Chromium derives an unpacked extension's id from its path, so it can be pinned beforehand. */
function profileWithPin(): string {
  const digest = createHash('sha256')
    .update(path, process.platform === 'win32' ? 'utf16le' : 'utf8')
    .digest('hex');
  const id = [...digest.slice(0, 32)]
    .map((digit) => String.fromCharCode(97 + Number.parseInt(digit, 16)))
    .join('');
  const folder = mkdtempSync(join(tmpdir(), 'robots-inspector-'));
  mkdirSync(join(folder, 'Default'));
  writeFileSync(
    join(folder, 'Default', 'Preferences'),
    JSON.stringify({ extensions: { pinned_extensions: [id] } }),
  );
  process.on('exit', () => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  return folder;
}

const site = await serveDemo();
const extension = await launch('chromium', {
  path,
  online: HAS_DISPLAY,
  launchOptions: {
    headless: !HAS_DISPLAY,
    userDataDir: profileWithPin(),
    ...(HAS_DISPLAY && { defaultViewport: null }),
  },
});
const url = site.url('/shop/cart?step=2');
const tab = await extension.open(url);
console.log(`Page:    ${url}`);
console.log(`Badge:   ${await until(() => extension.badge(tab.id), 'the badge')}`);

if (HAS_DISPLAY) {
  const { isOnToolbar } = await extension.call<{ isOnToolbar: boolean }>('action.getUserSettings');
  console.log(
    `${isOnToolbar ? 'Click the pinned icon' : 'Pin the icon, and click it'} for the reasons. Close the browser to stop.`,
  );
  for (const page of await extension.browser.pages())
    if (page === extension.control || page.url() === 'about:blank') await page.close();
  await new Promise((resolve) => extension.browser.on('disconnected', resolve));
} else {
  const popup = await extension.popup(tab.id, { width: 420, height: 600, deviceScaleFactor: 2 });
  await popup.waitForSelector('#tab-findings .pill');
  const lines = await popup.$$eval('.verdict :is(h2, p)', (parts) => parts.map((part) => part.textContent));
  console.log(`Verdict: ${lines.join('\n         ')}`);
  await popup.screenshot({ path: PICTURE });
  console.log(`There is no display, so the popup is saved as ${PICTURE}.`);
  await extension.browser.close();
}
await site.close();
