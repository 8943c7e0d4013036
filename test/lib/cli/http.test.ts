import { once } from 'node:events';
import { createServer } from 'node:net';
import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { decodeText } from '../../../lib/base/text/encoding.ts';
import { proxyFor } from '../../../lib/cli/http/proxy.ts';
import { createNodeTransport } from '../../../lib/cli/http/transport.ts';
import { describeProblem } from '../../../lib/net/fetch/failure-wording.ts';
import { systemClock } from '../../../lib/net/fetch/transport.ts';
import { fetchSnapshot } from '../../../lib/net/snapshot/snapshot.ts';
import { judge } from '../../../lib/net/snapshot/verdict.ts';

const RULES = 'User-agent: *\nDisallow: /private/\n';
const GZIP = gzipSync(RULES);

/** A server that answers each request with the bytes that `reply` gives for its head. */
async function rawServer(reply) {
  const heads = [];
  const server = createServer((socket) =>
    socket
      .on('error', () => {})
      .once('data', (head) => socket.end(reply(heads[heads.push(String(head)) - 1]))),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return { origin: `http://127.0.0.1:${server.address().port}`, heads };
}

const ok = (headers, body = RULES) =>
  Buffer.concat([Buffer.from(`HTTP/1.1 200 OK\r\n${headers}\r\n\r\n`), Buffer.from(body)]);
const coded = (coding, ...parts) =>
  ok(`Content-Encoding: ${coding}`, Buffer.concat(parts.map((part) => Buffer.from(part))));
const networkWith = (variables = {}) => ({
  transport: createNodeTransport(async () => ['127.0.0.1'], variables),
  clock: systemClock,
});
const fetchFrom = async (reply) => fetchSnapshot((await rawServer(reply)).origin, networkWith());

test.each([
  ['gzip twice', coded('gzip, gzip', gzipSync(GZIP))],
  ['deflate', coded('deflate', deflateSync(RULES))],
  ['raw deflate', coded('deflate', deflateRawSync(RULES))],
  ['Brotli', coded('br', brotliCompressSync(RULES))],
  ['gzip without its trailer', coded('gzip', GZIP.subarray(0, -8))],
  ['gzip with trailing bytes', coded('gzip', GZIP, '\n<!-- cached -->')],
  ['a character set as the coding', coded('UTF-8', RULES)],
  ['a folded header', ok('X-Note: one\r\n two')],
  ['bare LF', `HTTP/1.1 200 OK\nContent-Type: text/plain\n\n${RULES}`],
  ['a repeated length', ok(`Content-Length: ${RULES.length}\r\nContent-Length: ${RULES.length}`)],
  ['a control byte in a cookie', ok('Set-Cookie: a=\x01b')],
  ['early hints', Buffer.concat([Buffer.from('HTTP/1.1 103 Early Hints\r\nLink: </a>\r\n\r\n'), ok('A: b')])],
])('a reply with %s is read', async (_, reply) => {
  const { failure, body } = await fetchFrom(() => reply);
  expect([failure, decodeText(body)]).toEqual([null, RULES]);
});

test('an empty body labelled gzip is an empty file', async () => {
  expect(await fetchFrom(() => coded('gzip'))).toMatchObject({
    status: 200,
    failure: null,
    body: new Uint8Array(),
  });
});

test.each([
  ['an unknown coding', coded('compress', 'xyz'), 'unconfirmed'],
  ['gzip that is cut', coded('gzip', GZIP.subarray(0, 20)), 'disallowed'],
  ['two lengths', ok('Content-Length: 3\r\nContent-Length: 30'), 'disallowed'],
])('%s never allows', async (_, reply, outcome) => {
  expect(judge(await fetchFrom(() => reply), '/', 'TeaBot').outcome).toBe(outcome);
});

test('a raw UTF-8 Location is encoded once', async () => {
  const { url } = await fetchFrom((head) =>
    head.includes('robots.txt') ? 'HTTP/1.1 301 Moved\r\nLocation: /thé.txt\r\n\r\n' : ok('A: b'),
  );
  expect(new URL(url).pathname).toBe('/th%C3%A9.txt');
});

test('http goes to the proxy with its password, and https asks it for a tunnel', async () => {
  const proxy = await rawServer((head) => (head.startsWith('GET') ? ok('A: b') : 'HTTP/1.1 403 No\r\n\r\n'));
  const address = proxy.origin.replace('//', '//me:s%40@');
  const network = networkWith({ HTTP_PROXY: address, https_proxy: address });
  expect(decodeText((await fetchSnapshot('http://site.invalid', network)).body)).toBe(RULES);
  const refused = await fetchSnapshot('https://site.invalid', network);
  expect([describeProblem(refused), judge(refused, '/', 'TeaBot').outcome]).toEqual([
    'the proxy failed: it answered 403',
    'unconfirmed',
  ]);
  expect(proxy.heads.map((head) => head.split(' HTTP')[0])).toEqual([
    'GET http://site.invalid/robots.txt',
    'CONNECT site.invalid:443',
  ]);
  for (const head of proxy.heads) expect(head).toContain(`Basic ${btoa('me:s@')}`);
});

test.each([
  ['http', 'HTTP/1.1 502 Bad Gateway\r\n\r\n'],
  ['http', ''],
  ['https', 'HTTP/1.1 503 No\r\n\r\n'],
  ['https', ''],
])('a proxy that fails for %s with %j says nothing of the site', async (scheme, reply) => {
  const { origin } = await rawServer(() => reply);
  const snapshot = await fetchSnapshot(
    `${scheme}://site.invalid`,
    networkWith({ HTTP_PROXY: origin, HTTPS_PROXY: origin }),
  );
  expect([snapshot.failure.code, judge(snapshot, '/', 'TeaBot').outcome]).toEqual([
    'proxy_failed',
    'unconfirmed',
  ]);
});

test('connections outlast redirects, errors and files, each with a head that needs mending', async () => {
  const replies = Array(5).fill(['301 Moved\r\nLocation: /a', '404 No\r\nA: b', '200 OK\r\nA: b']).flat();
  let connections = 0;
  const server = createServer((socket) => {
    connections++;
    onTestFinished(() => void socket.destroy());
    socket.on('data', () =>
      socket.write(`HTTP/1.1 ${replies.shift()}\r\nContent-Length: 1\r\nContent-Length: 1\r\n\r\n#`),
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const [origin, network] = [`http://127.0.0.1:${server.address().port}`, networkWith()];
  for (let round = 0; round < 10; round++)
    expect((await fetchSnapshot(origin, network)).status).toBe(round % 2 ? 200 : 404);
  // A redirect is followed while its own connection is still being drained.
  expect(connections).toBeLessThanOrEqual(2);
});

test.each([
  ['http://example.com', '', true],
  ['http://localhost:3000', '', false],
  ['http://127.0.0.2', '', false],
  ['http://[::1]', '', false],
  ['http://www.example.com', 'other.example, .example.com', false],
  ['http://myexample.com', 'example.com', true],
  ['http://example.com', 'example.com:8080', true],
  ['http://10.1.2.3', '10.0.0.0/8', false],
  ['http://example.com', '*', false],
])('%s with NO_PROXY=%j is proxied: %s', (url, NO_PROXY, isProxied) => {
  expect(proxyFor(new URL(url), { HTTP_PROXY: 'proxy.invalid:3128', NO_PROXY }) !== null).toBe(isProxied);
});
