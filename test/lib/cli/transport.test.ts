import { expect, test } from 'vitest';
import { createNodeTransport } from '../../../lib/cli/http/transport.ts';
import { fetchResource } from '../../../lib/net/fetch/resource.ts';
import { systemClock } from '../../../lib/net/fetch/transport.ts';
import { serve } from '../../../scripts/support/site.ts';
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
