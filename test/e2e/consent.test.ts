import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { scratchFolder } from '../support/command.ts';
import {
  click,
  expectAccessible,
  expectText,
  fill,
  forAll,
  isFirefox,
  launchBrowser,
  siteWith,
} from './harness.ts';

// No test can install from a store, so this copy's worker is told that it was.
test.skipIf(isFirefox)(
  'after an install from a store, browsing is left alone until the badge is switched on',
  async () => {
    const path = scratchFolder()();
    cpSync('.output/chrome-mv3', path, { recursive: true });
    // The polyfill passes a callback, and a browser's own `browser` object does not.
    const fromStore =
      "chrome.management.getSelf = async (answer = (self) => self) => answer({ installType: 'normal' });";
    writeFileSync(`${path}/background.js`, fromStore + readFileSync(`${path}/background.js`, 'utf8'));
    const extension = await launchBrowser({ path });
    onTestFinished(() => extension.browser.close());
    await expect
      .poll(async () => (await extension.call('storage.local.get', 'settings')).settings?.hasConsented)
      .toBe(false);

    const [browsed, clicked] = [await siteWith({}), await siteWith({ '/robots.txt': forAll('Disallow: /') })];
    const tab = await extension.open(browsed.url('/private'));
    await expectText(
      await extension.popup((await extension.open(clicked.url('/'))).id),
      '.verdict',
      'Blocked',
    );
    expect(browsed.asked('/robots.txt')).toEqual([]);
    expect(JSON.stringify(await extension.call('storage.session.get', null))).not.toContain('/private');

    const welcome = await extension.openOwn('options.html?welcome');
    await expectText(welcome, '.welcome', 'Until then');
    await expectAccessible(welcome);
    await click(welcome, 'Switch the badge on');
    await expect.poll(() => extension.badge(tab.id)).toBe('✓');
    await fill(welcome, '[name=page]', browsed.url('/try'));
    await click(welcome, 'Open the page');
    await expect.poll(() => browsed.asked('/try')).toHaveLength(1);
  },
);
