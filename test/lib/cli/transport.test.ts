import { expect, test } from 'vitest';
import { createNodeTransport } from '../../../lib/cli/http/transport.ts';
import { fetchResource } from '../../../lib/fetch/resource.ts';
import { systemClock } from '../../../lib/fetch/transport.ts';
import { createRobotsCache, findCrawler } from '../../../lib/index.ts';
import { redirect, serve } from '../../../scripts/support/site.ts';
import { PUBLIC_ADDRESS } from '../../support/command.ts';

test('it connects to the checked address without resolving again, and keeps repeated headers apart', async ({
  onTestFinished,
}) => {
  const site = await serve(
    { '/': { headers: { 'x-robots-tag': ['a: b', 'c'] } } },
    { host: 'pinned.invalid' },
  );
  onTestFinished(site.close);
  const transport = createNodeTransport(() => Promise.reject(new Error('resolved again')));
  const { headers } = await transport({
    url: site.url('/'),
    method: 'GET',
    headers: {},
    publicOnly: false,
    addresses: ['127.0.0.1'],
  });
  expect(headers.filter(([name]) => name === 'x-robots-tag').map(([, value]) => value)).toEqual([
    'a: b',
    'c',
  ]);
  expect(site.requests[0].headers.host).toBe(`pinned.invalid:${site.port}`);
});

test('a name that hides a private address is refused when a public site names it', async ({
  onTestFinished,
}) => {
  const site = await serve({}, { host: 'hidden.invalid' });
  onTestFinished(site.close);
  const network = { transport: createNodeTransport(async () => ['127.0.0.1']), clock: systemClock };
  const namedBy = { url: 'https://example.com/', address: PUBLIC_ADDRESS };
  const { failure } = await fetchResource({ url: site.url('/'), maxBytes: 1, namedBy }, network);
  expect([failure.kind, site.requests]).toEqual(['refused', []]);
});

test('the library’s cache answers from one fetch for each origin', async ({ onTestFinished }) => {
  const site = await serve({
    '/robots.txt': redirect('/moved.txt'),
    '/moved.txt': 'User-agent: Googlebot\nDisallow: /cart',
  });
  onTestFinished(site.close);
  const robots = createRobotsCache({ fetch, userAgent: 'TeaBot/1' });
  const verdicts = await Promise.all([
    robots.check(site.url('/cart'), findCrawler('Applebot')),
    robots.check(new URL(site.url('/cart')), 'TeaBot'),
  ]);
  expect(verdicts.map(({ outcome }) => outcome)).toEqual(['disallowed', 'allowed']);
  expect(site.requests.map(({ path, headers }) => `${path} ${headers['user-agent']}`)).toEqual([
    '/robots.txt TeaBot/1',
    '/moved.txt TeaBot/1',
  ]);
  await expect(robots.check('/cart', 'TeaBot')).rejects.toThrow('not an http(s) URL');
});
