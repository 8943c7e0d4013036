import { effect, signal } from '@preact/signals';
import { expect, onTestFinished, test } from 'vitest';
import { createPolicyStore } from '../../../lib/client/policy-store.ts';
import { createSitesStore } from '../../../lib/client/sites-store.ts';
import { createUrlListStore } from '../../../lib/client/url-list-store.ts';
import { gatherUrls } from '../../../lib/jobs/inputs/url-set.ts';
import { versionsOf } from '../../../lib/jobs/sites/history.ts';
import { addSites, recordCheck } from '../../../lib/jobs/sites/site-list.ts';
import { ORIGIN, snapshotOf } from '../../support/fakes.ts';
import { emptyDatabase } from '../../support/saved.ts';

/** Subscribes as a screen does. */
function show(value) {
  onTestFinished(effect(() => void value.value));
  return () => value.value;
}

test('two tabs that each take a stance keep both, and both show them', async () => {
  const { tab } = emptyDatabase();
  const [first, second] = [createPolicyStore(tab()), createPolicyStore(tab())];
  const shown = [show(first.state), show(second.state)];
  await Promise.all([first.setStance('ai-training', 'refuse'), second.setStance('ai-search', 'allow')]);
  for (const state of shown) await expect.poll(() => state().text).toMatch(/refuse.*allow/s);
});

test('Open refuses a file that is no policy, and a policy that it replaces can be brought back', async () => {
  const saved = emptyDatabase().tab();
  const policy = createPolicyStore(saved);
  const stored = async () => (await saved.policy.get('policy')).text;
  await policy.setStance('ai-training', 'refuse');
  const mine = await stored();
  for (const text of ['', 'User-agent: *'])
    await expect(policy.open(new File([text], 'a.txt'))).rejects.toThrow('your policy is unchanged');
  const { undo } = await policy.open(new File([mine.replace('refuse', 'allow')], 'a.yaml'));
  expect(await stored()).toContain('allow');
  await undo();
  expect(await stored()).toBe(mine);
});

const listOf = (...paths) =>
  gatherUrls([{ urls: paths.map((path) => ORIGIN + path), skipped: [] }], { name: 'list' });

test('a long import keeps what another tab added meanwhile, and so does the undo of Clear', async () => {
  const { tab } = emptyDatabase();
  const [first, second] = [tab(), tab()].map(({ urls }) =>
    createUrlListStore(urls, { origin: ORIGIN }, null),
  );
  const shown = show(first.set);
  const paths = () => shown().urls.map((url) => url.slice(ORIGIN.length));
  const long = await listOf('/a', '/b');
  await second.add(await listOf('/b', '/c'));
  expect(await first.add(long)).toMatchObject({ added: 1, repeats: 1 });
  await expect.poll(paths).toEqual(['/b', '/c', '/a']);

  const { undo } = await first.clear();
  await second.add(await listOf('/d'));
  await expect.poll(paths).toEqual(['/d']);
  await undo();
  await expect.poll(paths).toEqual(['/b', '/c', '/a', '/d']);
});

test('adding sites joins a running check, and another tab lists them too', async () => {
  const { tab } = emptyDatabase();
  let answer = null;
  const answered = new Promise((resolve) => {
    answer = resolve;
  });
  const snapshot = ({ origin }) => answered.then(() => ({ snapshot: snapshotOf('', { origin }) }));
  const [first, second] = [tab(), tab()].map((saved) =>
    createSitesStore({ saved, snapshot }, signal({ policy: null })),
  );
  for (const store of [first, second]) onTestFinished(store.start());
  await first.add(['https://a.example']);
  await first.add(['https://b.example']);
  expect(first.checking.value).toMatchObject({ done: 0, total: 2 });
  answer();
  await expect.poll(() => second.rows.value.value?.map(({ served }) => served?.status)).toEqual([200, 200]);
  expect(first.checking.value).toBeNull();
});

test('Watch starts from a recent check, and asks again only for a site whose check is old or failed', async () => {
  const saved = emptyDatabase().tab();
  const now = Date.now();
  const checks = {
    'https://recent.example': { fetchedAt: now - 60_000 },
    'https://old.example': { fetchedAt: now - 2 * 3_600_000 },
    'https://down.example': { fetchedAt: now - 60_000, status: 503 },
  };
  await addSites(saved, Object.keys(checks));
  for (const [origin, check] of Object.entries(checks))
    await recordCheck(saved, snapshotOf('# checked', { origin, ...check }));
  const snapshot = async ({ origin }) => ({ snapshot: snapshotOf('# asked', { origin, fetchedAt: now }) });
  const sites = createSitesStore({ saved, snapshot }, signal({ policy: null }));
  const firstVersions = [];
  for (const origin of Object.keys(checks)) {
    await sites.watch(origin);
    firstVersions.push((await versionsOf(saved, origin)).map(({ body }) => new TextDecoder().decode(body)));
  }
  expect(firstVersions).toEqual([['# checked'], ['# asked'], ['# asked']]);
});

test('a sitemap that is read again drops what it no longer lists, unless another source gave it or it failed', async () => {
  const list = createUrlListStore(emptyDatabase().tab().urls, { origin: ORIGIN, isPrivate: false }, null);
  const shown = show(list.set);
  const read = (name, paths, skipped = []) =>
    gatherUrls([{ urls: paths.map((path) => ORIGIN + path), skipped }], { name });
  await list.addSitemaps(await read('sitemap', ['/kept', '/dropped', '/mine']));
  await list.add(await read('pasted', ['/mine']));
  await list.addSitemaps(
    await read(
      'sitemap',
      [],
      [{ place: 'sitemap', text: '', problem: 'it answered 500', isHarmless: false }],
    ),
  );
  await expect.poll(() => shown().skipped.length + shown().urls.length).toBe(4);
  await list.addSitemaps(await read('sitemap', ['/kept']));
  await expect.poll(() => shown().urls).toEqual([`${ORIGIN}/kept`, `${ORIGIN}/mine`]);
  expect([...shown().sources.get('sitemap')]).toEqual([0]);
});
