import { createHash, X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { afterAll, afterEach, beforeAll, expect, onTestFinished } from 'vitest';
import { setScheme, textsOf } from '../../scripts/support/drive.ts';
import { launch } from '../../scripts/support/launch.ts';
import { serve } from '../../scripts/support/site.ts';
import { selfSignedCertificate } from '../support/faults.ts';

export { chooseFile, chooseFiles, click, downloadFrom, fill, textsOf } from '../../scripts/support/drive.ts';

export const BROWSER = process.env.TEST_BROWSER;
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

export const expectText = (page, selector, text) =>
  expect.poll(async () => (await textsOf(page, selector)).join('\n')).toContain(text);

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');

export async function expectAccessible(page) {
  await page.evaluate(`window.axe ? 0 : void (() => { ${AXE} })()`);
  for (const scheme of ['light', 'dark']) {
    await setScheme(page, scheme);
    const violations = await page.evaluate(async () =>
      (await axe.run()).violations.map(
        ({ id, nodes }) =>
          `${id}: ${nodes.map(({ target, failureSummary }) => `${target} ${failureSummary}`)}`,
      ),
    );
    expect(violations).toEqual([]);
  }
}

/** What the worker has kept of checks, a record for each tab. */
export const evidenceOf = async (extension) =>
  Object.entries(await extension.call('storage.session.get', null)).flatMap(([key, record]) =>
    key.startsWith('evidence:') && record.record ? [record.record] : [],
  );
