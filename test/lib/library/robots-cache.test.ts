import nodeFetch from 'node-fetch';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { createRobotsCache, findCrawler } from '../../../lib/index.ts';
import { redirect, serve } from '../../../scripts/support/site.ts';
import { FAULTS } from '../../support/faults.ts';

const FILE = 'User-agent: Googlebot\nDisallow: /cart\nSitemap: https://example.com/map.xml';
const PAGE = 'https://example.com/cart';
const never = () => new Promise(() => {});

async function siteWith(routes) {
  const site = await serve(routes);
  onTestFinished(site.close);
  return site;
}

async function fetchWithoutStreams(url, init) {
  const response = await fetch(url, init);
  return { status: response.status, headers: response.headers, arrayBuffer: () => response.arrayBuffer() };
}

afterEach(() => vi.useRealTimers());

describe.each([
  ['the platform’s fetch', fetch],
  ['node-fetch 3', nodeFetch],
  ['a polyfill without streams', fetchWithoutStreams],
])('with %s', (_, fetch) => {
  test('one fetch for each origin gives verdicts, sitemaps and AI answers', async () => {
    const site = await siteWith({
      '/robots.txt': redirect('/moved.txt'),
      '/moved.txt': `${FILE}\nUser-agent: *\nContent-Signal: ai-train=no`,
    });
    const robots = createRobotsCache({ fetch, userAgent: 'TeaBot/1' });
    const [apple, tea, sitemaps, [training]] = await Promise.all([
      robots.check(site.url('/cart'), findCrawler('Applebot')),
      robots.check(new URL(site.url('/cart')), 'TeaBot'),
      robots.sitemaps(site.origin),
      robots.aiAnswers(site.url('/cart')),
    ]);
    expect([apple.outcome, tea.outcome]).toEqual(['disallowed', 'allowed']);
    expect(sitemaps).toEqual(['https://example.com/map.xml']);
    expect(training).toMatchObject({ use: 'ai-training', statements: [{ says: 'no', lines: [5] }] });
    expect(site.requests.map(({ path, headers }) => `${path} ${headers['user-agent']}`)).toEqual([
      '/robots.txt TeaBot/1',
      '/moved.txt TeaBot/1',
    ]);
  });

  test('a file that could not be read has no list of sitemaps, and a missing one has an empty list', async () => {
    const [down, bare, cut] = await Promise.all(
      [{ status: 503 }, { status: 404 }, FAULTS.reset].map((route) => siteWith({ '/robots.txt': route })),
    );
    const robots = createRobotsCache({ fetch });
    expect([await robots.sitemaps(down.origin), await robots.sitemaps(bare.origin)]).toEqual([null, []]);
    expect((await robots.aiAnswers(down.origin))[0].answer).toBe('unconfirmed');
    expect((await robots.check(cut.origin, 'TeaBot')).reason).toBe('unreachable');
  });
});

test.each([fetch, nodeFetch])('an endless body is cut off, and its connection closed', async (fetch) => {
  let isClosed = false;
  const site = await siteWith({
    '/robots.txt'(request, response) {
      response.on('close', () => {
        isClosed = true;
      });
      FAULTS.endless(request, response);
    },
  });
  expect((await createRobotsCache({ fetch }).check(site.origin, 'TeaBot')).reason).toBe('rule');
  await expect.poll(() => isClosed, { timeout: 8000 }).toBe(true);
});

test.each(['TeaBot™/1', 'Tea\nBot', '茶Bot'])('the userAgent %j is refused at once', (userAgent) => {
  expect(() => createRobotsCache({ fetch, userAgent })).toThrow('an HTTP header cannot carry');
});

test.each([
  ['gives nothing', async () => {}, 'must resolve to a Response'],
  ['gives text', async () => FILE, 'must resolve to a Response'],
  ['gives another client’s result', async () => ({ status: 200, headers: {}, data: FILE }), 'a Response'],
  ['has a bug', (url) => url.fetch(), 'The fetch function failed: url.fetch is not a function'],
])('a fetch that %s is the caller’s mistake, and is not kept as an outage', async (_, wrong, message) => {
  const fetch = vi.fn(async () => new Response(FILE)).mockImplementationOnce(wrong);
  const robots = createRobotsCache({ fetch });
  await expect(robots.check(PAGE, 'TeaBot')).rejects.toThrow(message);
  expect((await robots.check(PAGE, 'TeaBot')).outcome).toBe('allowed');
});

test('a URL that is not http(s) is refused', async () => {
  await expect(createRobotsCache({ fetch }).check('/cart', 'TeaBot')).rejects.toThrow('not an http(s) URL');
});

test.each([
  ['its headers', never],
  ['its body', async () => new Response(new ReadableStream({ pull: never }))],
])('the time limit holds for a fetch that ignores the signal and never sends %s', async (_, fetch) => {
  vi.useFakeTimers();
  const verdict = createRobotsCache({ fetch }).check(PAGE, 'TeaBot');
  await vi.advanceTimersByTimeAsync(10_000);
  expect(await verdict).toMatchObject({ outcome: 'disallowed', reason: 'unreachable' });
});

test('a signal ends its own call, and no other', async () => {
  let answer: (response: Response) => void;
  const fetch = vi.fn(
    () =>
      new Promise((resolve) => {
        answer = resolve;
      }),
  );
  const robots = createRobotsCache({ fetch });
  await expect(robots.check(PAGE, 'TeaBot', { signal: AbortSignal.abort('Early') })).rejects.toBe('Early');
  expect(fetch).not.toHaveBeenCalled();

  const controller = new AbortController();
  const cancelled = robots.check(PAGE, 'TeaBot', { signal: controller.signal });
  const patient = robots.check(PAGE, 'Googlebot', { reading: 'google' });
  await expect.poll(() => fetch).toHaveBeenCalledOnce();
  controller.abort('Late');
  await expect(cancelled).rejects.toBe('Late');
  answer(new Response(FILE));
  expect(await patient).toMatchObject({ outcome: 'disallowed', reading: 'google' });
});
