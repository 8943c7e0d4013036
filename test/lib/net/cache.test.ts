import { expect, test, vi } from 'vitest';
import { FetchError } from '../../../lib/net/fetch/failure.ts';
import { unlessAborted } from '../../../lib/net/fetch/transport.ts';
import { createSnapshotCache } from '../../../lib/net/snapshot/cache.ts';
import { DAY, HOUR, MINUTE } from '../../../lib/net/snapshot/freshness.ts';
import { createMemoryStore } from '../../../lib/net/snapshot/memory-store.ts';
import { sourceOn } from '../../../lib/net/snapshot/source.ts';
import { fakeNetwork, NOW, ORIGIN } from '../../support/fakes.ts';

const ROBOTS = `${ORIGIN}/robots.txt`;

function setUp(answer, origins = 10) {
  const network = fakeNetwork({ [ROBOTS]: answer });
  const cache = createSnapshotCache(sourceOn(network), createMemoryStore({ origins, bytes: 1e6 }));
  const getAt = (elapsed, want = {}) => {
    network.clock.time = NOW + elapsed;
    return cache.get(ORIGIN, { lifeMs: HOUR, ...want });
  };
  /** The moments, of those given, at which asking sent a request. */
  async function requestsAt(...moments) {
    const asked = [];
    for (const moment of moments) {
      const before = network.sent.length;
      await getAt(moment);
      if (network.sent.length > before) asked.push(moment);
    }
    return asked;
  }
  return { network, cache, getAt, requestsAt };
}

test('callers at one time share one request', async () => {
  const { network, getAt } = setUp('');
  await Promise.all(Array.from({ length: 50 }, () => getAt(0)));
  expect(network.sent).toHaveLength(1);
});

test.each([
  [undefined, HOUR],
  ['public, max-age=300', 5 * MINUTE],
  ['max-age=0', MINUTE],
  ['max-age=999999', HOUR],
  ['s-maxage=1', HOUR],
])('with Cache-Control %s a copy is fresh for %i ms', async (control, life) => {
  const { requestsAt } = setUp({ headers: control ? { 'cache-control': control } : {} });
  expect(await requestsAt(0, life - 1, life)).toEqual([0, life]);
});

test('a stale copy is revalidated, and a 304 keeps its body', async () => {
  const { network, getAt } = setUp({
    body: 'Sitemap: a',
    headers: { etag: '"v1"', 'last-modified': 'then' },
  });
  const first = await getAt(0);
  network.answers[ROBOTS] = { status: 304 };
  const { snapshot } = await getAt(HOUR);
  expect(network.sent[1].headers).toEqual({ 'if-none-match': '"v1"', 'if-modified-since': 'then' });
  expect(snapshot).toEqual({ ...first.snapshot, fetchedAt: NOW + HOUR });
});

test('failures back off from a minute', async () => {
  const { requestsAt } = setUp({ status: 500 });
  const minutes = [0, 0.9, 1, 2.9, 3, 6.9, 7].map((minute) => minute * MINUTE);
  expect(await requestsAt(...minutes)).toEqual([0, MINUTE, 3 * MINUTE, 7 * MINUTE]);
});

test.each(['600', new Date(NOW + 600_000).toUTCString()])(
  'Retry-After: %s holds even against a refresh',
  async (value) => {
    const { network, getAt, requestsAt } = setUp({ status: 429, headers: { 'retry-after': value } });
    await getAt(0);
    await getAt(9 * MINUTE, { force: true });
    expect(network.sent).toHaveLength(1);
    expect(await requestsAt(9 * MINUTE, 10 * MINUTE)).toEqual([10 * MINUTE]);
  },
);

test('the last good copy lasts through failures, and no longer', async () => {
  const { network, getAt } = setUp('Sitemap: a');
  const good = await getAt(0);
  network.answers[ROBOTS] = { status: 503 };
  await getAt(HOUR);
  expect(await getAt(2 * HOUR)).toMatchObject({ lastGood: good.snapshot, failures: 2 });
  network.answers[ROBOTS] = '';
  expect(await getAt(3 * HOUR)).toMatchObject({ lastGood: null, failures: 0 });
});

test('being offline is not remembered against the site', async () => {
  const { requestsAt } = setUp(() => Promise.reject(new FetchError('offline')));
  expect(await requestsAt(0, 1)).toEqual([0, 1]);
});

test('an origin is forgotten after a day, when the cache is full, and when it is cleared', async () => {
  const { network, cache, getAt } = setUp('', 1);
  await getAt(0);
  network.clock.time = NOW + DAY;
  expect(await cache.peek(ORIGIN)).toBeUndefined();
  await getAt(DAY);
  await cache.get('https://other.example', { lifeMs: HOUR });
  expect(await cache.peek(ORIGIN)).toBeUndefined();
  await cache.clear();
  expect(await cache.peek('https://other.example')).toBeUndefined();
});

test('a forced request ends a hanging one, and answers its caller too', async () => {
  const url = `${ORIGIN}/robots.txt`;
  const network = fakeNetwork({ [url]: ({ signal }) => unlessAborted(new Promise(() => {}), signal) });
  const cache = createSnapshotCache(sourceOn(network), createMemoryStore({ origins: 9, bytes: 999 }));
  const hanging = cache.get(ORIGIN, { lifeMs: 1000 });
  await vi.waitFor(() => expect(network.sent).toHaveLength(1));
  network.answers[url] = '';
  const forced = await cache.get(ORIGIN, { lifeMs: 1000, force: true });
  expect([forced.snapshot.status, await hanging, await cache.peek(ORIGIN)]).toEqual([200, forced, forced]);
});
