import { createHash, X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { afterAll, afterEach, beforeAll, expect, onTestFinished } from 'vitest';
import { inFirefoxWindow, launch } from '../../scripts/support/launch.ts';
import { serve } from '../../scripts/support/site.ts';
import { selfSignedCertificate } from '../support/faults.ts';

const BROWSER = process.env.TEST_BROWSER;
export const isFirefox = BROWSER === 'firefox';

/** With `TEST_HTTPS`, every site is served with this certificate, which the browser trusts alone. */
export const TLS = process.env.TEST_HTTPS ? await selfSignedCertificate() : undefined;

function trustingTls() {
  const key = new X509Certificate(TLS.cert).publicKey.export({ type: 'spki', format: 'der' });
  return `--ignore-certificate-errors-spki-list=${createHash('sha256').update(key).digest('base64')}`;
}

export const launchBrowser = ({ args = [], ...options } = {}) =>
  launch(BROWSER, { ...options, args: TLS ? [...args, trustingTls()] : args });

export const forAll = (lines) => `User-agent: *\n${lines}`;

/** One browser for the file. Each test starts with the default settings and no other tabs. */
export function useExtension(options = {}) {
  const extension = {};
  beforeAll(async () => {
    Object.assign(extension, await launchBrowser(options));
  });
  afterEach(async () => {
    const own = await extension.call('tabs.getCurrent');
    const others = (await extension.call('tabs.query', {})).filter(({ id }) => id !== own.id);
    await extension.call(
      'tabs.remove',
      others.map(({ id }) => id),
    );
    await extension.call('storage.local.clear');
  });
  afterAll(() => extension.browser?.close());
  extension.expectBadge = (tab, text) => expect.poll(() => extension.badge(tab.id)).toBe(text);
  return extension;
}

/** A site for this test alone, and so an origin that nothing is cached for. */
export async function siteWith(routes, options) {
  const site = await serve(routes, { tls: TLS, ...options });
  onTestFinished(site.close);
  return site;
}

/** A route that answers only once `release` is called. */
export function held(answer) {
  let release: () => void;
  const released = new Promise((resolve) => {
    release = () => resolve(answer);
  });
  return Object.assign(() => released, { release });
}

export const textsOf = (page, selector) =>
  page.evaluate(
    (each) =>
      [...document.querySelectorAll(each)].map((element) => element.textContent.replace(/\s+/g, ' ').trim()),
    selector,
  );

export const expectText = (page, selector, text) =>
  expect.poll(async () => (await textsOf(page, selector)).join('\n')).toContain(text);

/** Clicks the control with this text or label, once it is there. */
export async function click(page, name) {
  const find = (wanted) =>
    [...document.querySelectorAll('button:enabled, summary, label')].find(
      (control) =>
        !control.closest('[hidden]') &&
        (control.getAttribute('aria-label') === wanted || control.textContent.trim().startsWith(wanted)),
    );
  // A control may be rendered anew before it is clicked, which throws, or move from under the pointer.
  async function attempt() {
    const control = (await page.evaluateHandle(find, name)).asElement();
    if (!control) return false;
    await control.evaluate((element) => {
      window.wasHit = false;
      element.addEventListener('click', () => Object.assign(window, { wasHit: true }));
    });
    await control.click();
    // The click may have closed the page, or led to another.
    return page.evaluate(() => window.wasHit ?? true).catch(() => true);
  }
  await expect.poll(attempt, { message: name }).toBe(true);
}

export async function fill(page, selector, text) {
  await expect
    .poll(() => page.evaluate((each) => document.querySelector(each) !== null, selector))
    .toBe(true);
  await page.evaluate(
    (each, value) => {
      const field = Object.assign(document.querySelector(each), { value });
      for (const type of ['input', 'change']) field.dispatchEvent(new Event(type, { bubbles: true }));
    },
    selector,
    text,
  );
}

/** Hands bytes to the page's file input, as choosing a file does. */
export const chooseFile = (page, selector, name, content) =>
  page.evaluate(
    (each, fileName, bytes) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], fileName));
      Object.assign(document.querySelector(each), { files: transfer.files }).dispatchEvent(
        new Event('change', { bubbles: true }),
      );
    },
    selector,
    name,
    [...Buffer.from(content)],
  );

/** The bytes that clicking this control offers as a download. */
export async function downloadFrom(page, name) {
  await page.evaluate(() => {
    window.offered = null;
    const create = URL.createObjectURL;
    URL.createObjectURL = (blob) => {
      window.offered = blob;
      return create(blob);
    };
    HTMLAnchorElement.prototype.click = () => {};
  });
  await click(page, name);
  await expect.poll(() => page.evaluate(() => window.offered !== null)).toBe(true);
  return Buffer.from(
    await page.evaluate(async () => [...new Uint8Array(await window.offered.arrayBuffer())]),
  );
}

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');

export async function expectAccessible(page) {
  await page.evaluate(`window.axe ? 0 : void (() => { ${AXE} })()`);
  for (const scheme of ['light', 'dark']) {
    if (isFirefox)
      await inFirefoxWindow(
        page.browser(),
        `Services.prefs.setIntPref('ui.systemUsesDarkTheme', ${Number(scheme === 'dark')})`,
      );
    else await page.emulateMediaFeatures([{ name: 'prefers-color-scheme', value: scheme }]);
    await expect
      .poll(() => page.evaluate((each) => matchMedia(`(prefers-color-scheme: ${each})`).matches, scheme))
      .toBe(true);
    const violations = await page.evaluate(async () =>
      (await axe.run()).violations.map(
        ({ id, nodes }) =>
          `${id}: ${nodes.map(({ target, failureSummary }) => `${target} ${failureSummary}`)}`,
      ),
    );
    expect(violations).toEqual([]);
  }
}
