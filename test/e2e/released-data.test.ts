import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { chooseFile, expectText, siteWith, textsOf, useExtension } from './harness.ts';

const extension = useExtension();
const fixture = (name) => readFileSync(`test/fixtures/${name}-v1.json`, 'utf8');

/** Runs in the browser: makes the databases as the first release left them. */
async function writeDatabases(databases) {
  const done = (request) =>
    new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
  for (const [name, stores] of Object.entries(databases)) {
    // Queued together, or the starting worker could make the database anew between the two.
    indexedDB.deleteDatabase(name);
    const opening = indexedDB.open(name, 1);
    opening.onupgradeneeded = () => {
      for (const [store, [value, key]] of Object.entries(stores))
        opening.result.createObjectStore(store, key ? {} : { keyPath: 'origin' }).put(value, key);
    };
    (await done(opening)).close();
  }
}

test('a profile of the first release opens whole', async () => {
  const site = await siteWith({ '/robots.txt': 'User-agent: *\nDisallow: /today' });
  const { origin } = site;
  const now = Date.now();
  const record = (name) =>
    JSON.parse(fixture(name).replaceAll('https://example.com', origin).replaceAll('1798156800000', now));
  await extension.call('storage.local.set', { settings: record('settings') });
  await extension.control.evaluate(writeDatabases, {
    cache: { entries: [record('cache-entry'), origin], ledger: [{ origin, fetchedAt: now, bytes: 31 }] },
    workbench: {
      drafts: [record('draft'), origin],
      watches: [record('watch'), origin],
      versions: [record('version'), [origin, now]],
    },
  });

  const popup = await extension.popup((await extension.open(site.url('/'))).id);
  await expectText(popup, '.verdict', 'it gave no complete answer within 10 s');
  await expectText(popup, '.notice', 'has changed since you last looked');
  expect(await textsOf(popup, '.crawler .token')).toEqual(['TeaBot', 'GPTBot']);
  expect(site.asked('/robots.txt')).toEqual([]);

  const workbench = await extension.openOwn(`workbench.html?url=${origin}/`);
  await expectText(workbench, '.cm-content', 'Allow: /');
  await workbench.click('#tab-compare');
  await expectText(workbench, '#watch-status', '2 versions kept');
});

test('a settings export of the first release is imported whole', async () => {
  const options = await extension.openOwn('options.html');
  await expectText(options, 'h2', 'Your data');
  await chooseFile(options, '[type=file]', 'settings.json', fixture('settings'));
  await expect
    .poll(async () => (await extension.call('storage.local.get', 'settings')).settings)
    .toMatchObject(JSON.parse(fixture('settings')));
});
