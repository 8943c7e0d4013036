import { execSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { launch } from '../../scripts/support/launch.ts';
import { serve } from '../../scripts/support/site.ts';
import { scratchFolder } from '../support/command.ts';

const { name, version } = JSON.parse(readFileSync('package.json', 'utf8'));
const zipOf = (kind) => readFileSync(`.output/${name}-${version}-${kind}.zip`);
const filesIn = (kind) => unzipSync(zipOf(kind));

// Vitest sets NODE_ENV, which would make this a development build.
beforeAll(
  () => void execSync('npm run zip', { stdio: 'pipe', env: { ...process.env, NODE_ENV: 'production' } }),
  120_000,
);

test('the Chrome package gives a verdict from outside the checkout', { timeout: 300_000 }, async () => {
  const at = scratchFolder();
  for (const [path, bytes] of Object.entries(filesIn('chrome')).filter(([each]) => !each.endsWith('/'))) {
    mkdirSync(dirname(at(path)), { recursive: true });
    writeFileSync(at(path), bytes);
  }
  const site = await serve({ '/robots.txt': 'User-agent: *\nDisallow: /' });
  const extension = await launch('chromium', { path: at() });
  onTestFinished(() => Promise.all([extension.browser.close(), site.close()]));
  const popup = await extension.popup((await extension.open(site.url('/'))).id);
  await popup.waitForSelector('.crawler');
  expect(await popup.$eval('.verdict h2', (heading) => heading.textContent)).toBe(
    'Blocked by robots.txt, line 2',
  );
});

test('the package, the worker and the popup’s first paint stay small, and the popup loads nothing of the workbench', () => {
  const files = filesIn('chrome');
  expect(zipOf('chrome').length).toBeLessThan(700_000);
  expect(files['background.js'].length).toBeLessThan(130_000);
  const firstPaint = [...strFromU8(files['popup.html']).matchAll(/"\/([^"]+\.(?:js|css))"/g)].map(
    ([, path]) => files[path].length,
  );
  expect(firstPaint.length).toBeGreaterThan(1);
  expect(firstPaint.reduce((sum, size) => sum + size)).toBeLessThan(60_000);
  const withEditor = Object.keys(files).filter(
    (path) => path.endsWith('.js') && strFromU8(files[path]).includes('cm-editor'),
  );
  expect(withEditor).toEqual([expect.stringContaining('chunks/workbench-')]);
  expect(strFromU8(files['popup.html'])).not.toContain('workbench');
});

test.each(['chrome', 'firefox'])(
  'every permission of the %s package has its reason in docs/privacy.md',
  (kind) => {
    const { permissions, optional_permissions, host_permissions } = JSON.parse(
      strFromU8(filesIn(kind)['manifest.json']),
    );
    for (const permission of [...permissions, ...optional_permissions, ...host_permissions])
      expect(readFileSync('docs/privacy.md', 'utf8')).toContain(`\`${permission}\``);
  },
);

test.each(['chrome', 'firefox'])('the %s package gives the licences of what it bundles', (kind) => {
  const licences = strFromU8(filesIn(kind)['third-party-licenses.md']);
  for (const bundled of ['preact', '@codemirror/view', 'htmlparser2', 'idb', 'lru-cache'])
    expect(licences).toContain(`## ${bundled} - `);
});

test('the source archive holds what a reviewer needs to build, and nothing built', () => {
  const paths = Object.keys(filesIn('sources'));
  expect(paths).toEqual(
    expect.arrayContaining([
      'README.md',
      'package-lock.json',
      'wxt.config.ts',
      'tsconfig.json',
      'lib/index.ts',
      'entrypoints/background.ts',
    ]),
  );
  expect(paths.filter((path) => /^(dist|node_modules|\.output)\//.test(path))).toEqual([]);
});
