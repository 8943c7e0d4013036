// The fixtures are what released versions wrote. Never edit one: add the next version beside it.

import { cpSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { judgePages } from '../../../lib/answers/site/judge.ts';
import { loadChecks } from '../../../lib/client/saved-check.ts';
import { crawlerNamed } from '../../../lib/engine/crawlers/lookup.ts';
import { lazyDatabase } from '../../../lib/extension/storage/database.ts';
import { diagnoseCrawl } from '../../../lib/jobs/check/judge.ts';
import { openSite } from '../../../lib/jobs/drafts/open.ts';
import { exportHistory, importHistory } from '../../../lib/jobs/sites/export.ts';
import { versionsOf, watchOf } from '../../../lib/jobs/sites/history.ts';
import { describeProblem } from '../../../lib/net/fetch/failure-wording.ts';
import { systemClock } from '../../../lib/net/fetch/transport.ts';
import { readEntry } from '../../../lib/net/snapshot/records.ts';
import { runFaked, scratchFolder } from '../../support/command.ts';
import { answering, bytesOf, failing, NOW, ORIGIN, snapshotOf } from '../../support/fakes.ts';
import { emptyDatabase, sourcesFor } from '../../support/saved.ts';

const fixture = (name) => JSON.parse(readFileSync(`test/fixtures/${name}.json`, 'utf8'));
const contentOf = (name) => {
  const { formatVersion, ...content } = fixture(name);
  return content;
};
const BODY = bytesOf('User-agent: *\r\nDisallow: /th\udce9\r\n');
const { raw, tab } = emptyDatabase();
const [database, saved] = [await raw(), tab()];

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
  expect(await saved.drafts.get(ORIGIN)).toEqual(contentOf('draft-v1'));
});

test('a history of format 1 opens whole', async () => {
  await database.put('watches', fixture('watch-v1'), ORIGIN);
  await database.put('versions', fixture('version-v1'), [ORIGIN, NOW]);
  expect(await watchOf(saved, ORIGIN)).toEqual(contentOf('watch-v1'));
  expect(await versionsOf(saved, ORIGIN)).toEqual([{ ...fixture('version-v1').snapshot, body: BODY }]);
});

test('a watch of format 1 keeps its problem', async () => {
  await database.put('watches', { ...fixture('watch-v1'), problem: 'it answered 503' }, ORIGIN);
  expect(describeProblem((await watchOf(saved, ORIGIN)).problem)).toBe('it answered 503');
});

test('records of format 2 open whole', async () => {
  expect(readEntry(fixture('cache-entry-v2')).snapshot.failure).toEqual({
    kind: 'timeout',
    code: 'time_limit',
    values: [10],
  });
  await database.put('watches', fixture('watch-v2'), ORIGIN);
  await database.put('versions', fixture('version-v2'), [ORIGIN, NOW]);
  expect(await watchOf(saved, ORIGIN)).toEqual(contentOf('watch-v2'));
  expect(await versionsOf(saved, ORIGIN)).toEqual([{ ...fixture('version-v2').snapshot, body: BODY }]);
});

test.each(['url-set-v1', 'redirect-map-v1'])('the URL list %s opens whole', async (name) => {
  // The list is stored with maps and sets, which its fixture spells as arrays.
  const { origins, numbers, sources, targets, ...plain } = contentOf(name);
  const list = {
    ...plain,
    origins: new Map(origins),
    numbers: new Map(numbers),
    sources: new Map(sources.map(([source, indexes]) => [source, new Set(indexes)])),
    ...(targets && { targets: new Map(targets) }),
  };
  await database.put('urls', { formatVersion: 1, ...list }, ORIGIN);
  expect(await saved.urls.get(ORIGIN)).toEqual(list);
});

test('a listed site, its notes and a policy of format 1 open whole', async () => {
  await database.put('notes', fixture('notes-v1'), ORIGIN);
  await database.put('sites', fixture('site-v1'), ORIGIN);
  await database.put('policy', fixture('policy-v1'), 'policy');
  expect(await saved.notes.get(ORIGIN)).toEqual(contentOf('notes-v1'));
  expect(await saved.sites.get(ORIGIN)).toEqual({
    ...contentOf('site-v1'),
    lastRead: { ...fixture('site-v1').lastRead, body: BODY },
  });
  expect(await saved.policy.get('policy')).toEqual(contentOf('policy-v1'));
});

test.each([1, 2])('a site check of format %i opens whole', async (format) => {
  const kinds = { $set: Set, $Set: Set, $Map: Map, $Uint8Array: Uint8Array, $Uint32Array: Uint32Array };
  const records = JSON.parse(readFileSync(`test/fixtures/check-v${format}.json`, 'utf8'), (_key, value) => {
    const [kind] = Object.keys(value ?? {});
    return kind in kinds ? new kinds[kind](value[kind]) : value;
  });
  for (const { table, key, record } of records) await database.put(table, record, key);
  const [{ crawl, token, baseline }] = await loadChecks(saved, ORIGIN, []);
  expect(baseline?.pages.get(`${ORIGIN}/thanks`)).toBe(format === 2 ? 'indexable' : undefined);
  const judged = judgePages(
    await diagnoseCrawl(crawl, { crawlers: [crawlerNamed(token)], reading: null, clock: systemClock }),
  );
  expect(judged.rows.map(({ url, diagnosis }) => [url, diagnosis.causes[0]?.id])).toEqual([
    [`${ORIGIN}/`, undefined],
    [`${ORIGIN}/thanks`, 'noindex'],
    [`${ORIGIN}/cart`, 'blocked_by_robots'],
    [`${ORIGIN}/gone`, 'page_error'],
  ]);
  expect(judged.findings.map(({ id }) => id)).toEqual(['sitemap_url_not_indexable', 'link_broken']);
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

test.each([
  ['from a later release', { ...fixture('draft-v1'), formatVersion: 99 }],
  ['that is damaged', { body: 'not base64!' }],
])('a draft %s is set aside, and the site still opens', async (_, record) => {
  await database.put('drafts', record, ORIGIN);
  expect(await openSite(sourcesFor('# live', saved), ORIGIN, false)).toMatchObject({
    base: bytesOf('# live'),
    warning: expect.stringContaining('set aside'),
  });
  await saved.drafts.update(ORIGIN, () => contentOf('draft-v1'));
  expect(await database.getAll('drafts')).toContainEqual(record);
});

test('a history export of format 1 opens whole', () => {
  expect(importHistory(readFileSync('test/fixtures/history-export-v1.json'))).toEqual({
    origin: ORIGIN,
    versions: [snapshotOf(BODY, { fetchedAt: NOW + 1 }), answering(404)],
  });
});

const RELEASED_FILE = 'User-agent: *\nDisallow: /cart/\n\nUser-agent: GPTBot\nDisallow: /\n';

test.each([
  [RELEASED_FILE, 0],
  [RELEASED_FILE.replace('/cart/', '/'), 1],
])('a policy file and a --state folder of format 1 still tell a change (%#)', async (file, code) => {
  const at = scratchFolder({ 'robots.txt': file });
  cpSync('test/fixtures/state-v1', at('state'), { recursive: true });
  const tested = await runFaked(['test', at('robots.txt'), '--policy', 'test/fixtures/policy-file-v1.yaml']);
  const listed = await runFaked(['sites', '-', '--state', at('state')], {
    stdin: ['example.com'],
    site: { [`${ORIGIN}/robots.txt`]: file },
  });
  expect([tested.code, listed.code, listed.stdout.includes('has changed')]).toEqual([code, code, code === 1]);
});
