import { expect, test } from 'vitest';
import { politeNetwork } from '../../../lib/net/fetch/polite.ts';
import { fetchResource } from '../../../lib/net/fetch/resource.ts';
import { runFaked } from '../../support/command.ts';
import { fakeNetwork, NOW, ORIGIN } from '../../support/fakes.ts';

const everywhere = (answer) => new Proxy({}, { get: () => answer });
const urlsOf = (amount) => Array.from({ length: amount }, (_, index) => `${ORIGIN}/${index}`);
const busy = (status, retryAfter) => ({ status, headers: retryAfter ? { 'retry-after': retryAfter } : {} });

async function fetchAll(answer, urls, options) {
  const network = fakeNetwork(everywhere(answer));
  const polite = politeNetwork(network, options);
  const results = await Promise.all(urls.map((url) => fetchResource({ url, maxBytes: 9 }, polite)));
  return { results, times: network.sent.map(({ at }) => (at - NOW) / 1000) };
}

test.each([
  ['seconds', busy(429, '7'), [0, 7, 14]],
  ['a date', busy(503, new Date(NOW + 30_000).toUTCString()), [0, 30, 30.2]],
  ['nothing', busy(429), [0, 1, 3]],
  ['over a minute', busy(429, '3600'), [0]],
])(
  'a busy server that names %s is asked again at these times, and then believed',
  async (_, answer, expected) => {
    const { results, times } = await fetchAll(answer, urlsOf(1));
    expect([times, results[0].status]).toEqual([expected, answer.status]);
  },
);

test('it slows down to what a server allows, and gets every page', async () => {
  const network = fakeNetwork(
    everywhere(() =>
      network.sent.filter(({ at }) => at > network.clock.time - 1000).length > 3 ? busy(429, '1') : 'ok',
    ),
  );
  const polite = politeNetwork(network);
  const results = await Promise.all(urlsOf(100).map((url) => fetchResource({ url, maxBytes: 9 }, polite)));
  expect(new Set(results.map(({ status }) => status))).toEqual(new Set([200]));
  expect(network.sent.length).toBeLessThan(125);
});

test('no host has more than four requests open, and one host does not hold up another', async () => {
  const [open, most] = [{}, {}];
  async function answer({ url }) {
    const { host } = new URL(url);
    open[host] = (open[host] ?? 0) + 1;
    most[host] = Math.max(most[host] ?? 0, open[host]);
    most.all = Math.max(
      most.all ?? 0,
      Object.values(open).reduce((sum, each) => sum + each),
    );
    await new Promise((resolve) => setTimeout(resolve));
    open[host]--;
    return 'ok';
  }
  await fetchAll(answer, [...urlsOf(20), 'https://other.example/']);
  expect(most).toEqual({ 'example.com': 4, 'other.example': 1, all: 5 });
});

test.each([429, 503])(
  'inspect leaves a server alone that keeps answering %i, and excludes no page',
  async (status) => {
    const site = everywhere(({ url }) => (url.endsWith('/robots.txt') ? '' : busy(status, '2')));
    const { sent, stderr } = await runFaked(['inspect', '-'], { site, stdin: [urlsOf(1000).join('\n')] });
    expect(sent.length).toBeLessThan(15);
    expect(stderr).toContain('for a server that says it is busy');
    expect(stderr).toContain('1,000 unconfirmed. ');
    expect(stderr).not.toContain('excluded');
  },
);
