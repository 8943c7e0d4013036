// The fixtures are what released versions wrote. Never edit one: add the next version beside it.
import 'fake-indexeddb/auto';
import { readFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { lazyDatabase } from '../../../lib/extension/storage/database.ts';
import { draftStore } from '../../../lib/extension/storage/draft-store.ts';
import { historyStore, recordVersion } from '../../../lib/extension/storage/history-store.ts';
import { siteStore } from '../../../lib/extension/storage/site-store.ts';
import { workbenchDatabase } from '../../../lib/extension/storage/workbench-database.ts';
import { exportHistory } from '../../../lib/jobs/sites/export.ts';
import { describeProblem } from '../../../lib/net/fetch/failure-wording.ts';
import { readEntry } from '../../../lib/net/snapshot/records.ts';
import { answering, bytesOf, failing, NOW, ORIGIN, snapshotOf } from '../../support/fakes.ts';

vi.stubGlobal('navigator', { locks: { request: (_, work) => work() } });

const fixture = (name) => JSON.parse(readFileSync(`test/fixtures/${name}.json`, 'utf8'));
const contentOf = (name) => {
  const { formatVersion, ...content } = fixture(name);
  return content;
};
const BODY = bytesOf('User-agent: *\r\nDisallow: /th\udce9\r\n');
const database = await workbenchDatabase();

test('a cache entry of format 1 opens whole', () => {
  const { formatVersion, snapshot, lastGood, ...rest } = fixture('cache-entry-v1');
  expect(readEntry(fixture('cache-entry-v1'))).toEqual({
    ...rest,
    snapshot: { ...snapshot, body: bytesOf(''), failure: expect.objectContaining({ kind: 'timeout' }) },
    lastGood: { ...lastGood, body: BODY },
  });
  expect(describeProblem(readEntry(fixture('cache-entry-v1')).snapshot)).toBe(snapshot.failure.detail);
});

test('a draft of format 1 opens whole', async () => {
  await database.put('drafts', fixture('draft-v1'), ORIGIN);
  expect(await draftStore.load(ORIGIN)).toEqual(contentOf('draft-v1'));
});

test('a history of format 1 opens whole', async () => {
  await database.put('watches', fixture('watch-v1'), ORIGIN);
  await database.put('versions', fixture('version-v1'), [ORIGIN, NOW]);
  expect(await historyStore.watched()).toEqual([contentOf('watch-v1')]);
  expect(await historyStore.versions(ORIGIN)).toEqual([{ ...fixture('version-v1').snapshot, body: BODY }]);
  await historyStore.unwatch(ORIGIN);
});

test('a watch of format 1 keeps its problem', async () => {
  await database.put('watches', { ...fixture('watch-v1'), problem: 'it answered 503' }, ORIGIN);
  expect(describeProblem((await historyStore.watched())[0].problem)).toBe('it answered 503');
  await historyStore.unwatch(ORIGIN);
});

test('records of format 2 open whole', async () => {
  expect(readEntry(fixture('cache-entry-v2')).snapshot.failure).toEqual({
    kind: 'timeout',
    code: 'time_limit',
    values: [10],
  });
  await database.put('watches', fixture('watch-v2'), ORIGIN);
  await database.put('versions', fixture('version-v2'), [ORIGIN, NOW]);
  expect(await historyStore.watched()).toEqual([contentOf('watch-v2')]);
  expect(await historyStore.versions(ORIGIN)).toEqual([{ ...fixture('version-v2').snapshot, body: BODY }]);
  await historyStore.unwatch(ORIGIN);
});

test('a listed site, a policy and a URL list of format 1 open whole', async () => {
  // The list is stored with maps and sets, which its fixture spells as arrays.
  const { origins, numbers, sources, ...plain } = contentOf('url-set-v1');
  const list = {
    ...plain,
    origins: new Map(origins),
    numbers: new Map(numbers),
    sources: new Map(sources.map(([name, indexes]) => [name, new Set(indexes)])),
  };
  await database.put('urls', { formatVersion: 1, ...list }, ORIGIN);
  await database.put('sites', fixture('site-v1'), ORIGIN);
  await database.put('policy', fixture('policy-v1'), 'policy');
  expect(await siteStore.urls(ORIGIN)).toEqual(list);
  expect((await siteStore.all()).get(ORIGIN)).toEqual({
    ...contentOf('site-v1'),
    lastRead: { ...fixture('site-v1').lastRead, body: BODY },
  });
  expect(await siteStore.policy()).toEqual(contentOf('policy-v1'));
  await siteStore.remove(ORIGIN);
});

test('an exported history still gives a failure as a sentence', () => {
  expect(JSON.parse(exportHistory(ORIGIN, [failing('too_many_redirects')]))).toMatchObject({
    formatVersion: 1,
    versions: [
      { failure: { kind: 'too_many_redirects', detail: 'it redirected more than 5 times' }, text: '' },
    ],
  });
});

test('a database gains a step and keeps its records, though an older page has it open', async () => {
  const first = (each) => each.createObjectStore('old');
  await (await lazyDatabase('growing', [first])()).put('old', 'kept', 'key');
  const grown = await lazyDatabase('growing', [first, (each) => each.createObjectStore('new')])();
  expect([await grown.get('old', 'key'), [...grown.objectStoreNames]]).toEqual(['kept', ['new', 'old']]);
});

test('a draft from a later release is set aside unread', async () => {
  await database.put('drafts', { ...fixture('draft-v1'), formatVersion: 99 }, 'later');
  await expect(draftStore.load('later')).rejects.toThrow('newer version');
});

test('a damaged draft is set aside, not overwritten', async () => {
  await database.put('drafts', { body: 'not base64!' }, 'site');
  await expect(draftStore.load('site')).rejects.toThrow('set aside');
  await draftStore.save('site', fixture('draft-v1'));
  expect(await database.getAll('drafts')).toContainEqual({ body: 'not base64!' });
});

test('a draft that another tab has saved meanwhile is not overwritten', async () => {
  await draftStore.load('shared');
  await database.put('drafts', fixture('draft-v1'), 'shared');
  await expect(draftStore.save('shared', { ...fixture('draft-v1'), body: '' })).rejects.toThrow(
    'another tab',
  );
  expect(await draftStore.load('shared')).toEqual(contentOf('draft-v1'));
});

test('history keeps the last 30 distinct versions of watched sites only, and outlives damage', async () => {
  const origin = 'https://watched.example';
  await historyStore.watch(snapshotOf('# 0', { origin }));
  await database.put('watches', 'damaged', origin);
  for (let step = 1; step < 70; step++)
    await recordVersion(snapshotOf(`# ${step >> 1}`, { origin, fetchedAt: NOW + step }));
  await recordVersion({ ...answering(503), origin, fetchedAt: NOW + 99 });
  await recordVersion(snapshotOf('', { origin: 'https://unwatched.example' }));

  const versions = await historyStore.versions(origin);
  expect([versions.length, versions[0].body, versions[29].body]).toEqual([
    30,
    bytesOf('# 34'),
    bytesOf('# 5'),
  ]);
  expect(await historyStore.watched()).toMatchObject([
    { origin, problem: { status: 503 }, hasUnseenChange: true },
  ]);
  expect(await historyStore.versions('https://unwatched.example')).toEqual([]);
});
