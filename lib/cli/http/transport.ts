import { lookup } from 'node:dns/promises';
import { once } from 'node:events';
import { type IncomingMessage, request } from 'node:http';
import type { Socket } from 'node:net';
import { Duplex, pipeline } from 'node:stream';
import { isIpAddress, isPublicAddress, withoutBrackets } from '../../base/url/ip-address.ts';
import { pathOf } from '../../base/url/parse.ts';
import { FetchError } from '../../net/fetch/failure.ts';
import type { Hop, Reply, Transport } from '../../net/fetch/transport.ts';
import { unlessAborted } from '../../net/fetch/transport.ts';
import { connectDirectly, connectThrough } from './connect.ts';
import { decodeBody } from './content-coding.ts';
import { proxyFor, proxyHeaders } from './proxy.ts';
import { LONGEST_HEAD, withStrictHeads } from './response-head.ts';

export const resolveName = async (hostname: string): Promise<string[]> =>
  (await lookup(hostname, { all: true })).map(({ address }) => address);

/** Unlike `fetch`, this connects to the very address that was checked, and keeps repeated headers apart. */
export function createNodeTransport(
  resolve: (hostname: string) => Promise<string[]>,
  variables: Record<string, string | undefined> = {},
): Transport {
  async function addressesFor(
    { hostname }: URL,
    { addresses, publicOnly }: Hop,
    isProxied: boolean,
  ): Promise<string[]> {
    if (isProxied && !publicOnly) return [];
    const host = withoutBrackets(hostname);
    // Behind a proxy, only the proxy may be able to look a name up.
    const found: string[] =
      addresses ??
      (isIpAddress(host)
        ? [host]
        : await resolve(host).catch((error) => {
            if (isProxied) return [];
            throw error;
          }));
    if (publicOnly && !found.every(isPublicAddress)) throw new FetchError('private_address', hostname);
    return found;
  }

  return async (hop) => {
    const { method, headers, signal } = hop;
    const url = new URL(hop.url);
    const proxy = proxyFor(url, variables);
    const addresses = await unlessAborted(addressesFor(url, hop, proxy !== null), signal);
    const socket = await (proxy
      ? connectThrough(proxy, url, signal)
      : connectDirectly(url, signal, addresses));
    const address = proxy ? undefined : socket.remoteAddress;
    const forwarder = url.protocol === 'http:' && proxy;
    const sent = request({
      method,
      signal,
      path: forwarder ? url.href : pathOf(url),
      headers: {
        host: url.host,
        accept: '*/*',
        'accept-encoding': 'gzip, br',
        ...headers,
        ...(forwarder && proxyHeaders(forwarder)),
      },
      maxHeaderSize: LONGEST_HEAD,
      // The risks of lenient parsing are those of a reused connection, and this one serves one request.
      insecureHTTPParser: true,
      createConnection: () => tolerant(socket),
    });
    const [response] = (await once(sent.on('error', () => {}).end(), 'response')) as [IncomingMessage];
    if (forwarder && response.statusCode === 407) {
      response.destroy();
      throw new FetchError('proxy_failed', 'it answered 407');
    }
    return { ...replyOf(response), address };
  };
}

function tolerant(socket: Socket): Duplex {
  const incoming = pipeline(socket, withStrictHeads(), () => {});
  const both: Duplex = new Duplex({
    read: () => incoming.resume(),
    write: (chunk, _, done) => void socket.write(chunk, done),
    destroy(error, done) {
      socket.destroy();
      done(error);
    },
  });
  incoming
    .on('data', (chunk) => both.push(chunk) || incoming.pause())
    .on('end', () => both.push(null))
    .on('error', (error) => both.destroy(error));
  return both;
}

function replyOf(response: IncomingMessage): Reply {
  const { statusCode = 0, rawHeaders, headers } = response;
  const chunks = decodeBody(response, headers['content-encoding']);
  return {
    status: statusCode,
    headers: rawHeaders.flatMap((name, index) =>
      index % 2 === 0 ? [[name, rawHeaders[index + 1] ?? ''] as const] : [],
    ),
    body: new ReadableStream(
      {
        async pull(stream) {
          const { done, value } = await chunks.next();
          if (done) {
            stream.close();
            response.destroy();
          } else stream.enqueue(value);
        },
        cancel: () => void response.destroy(),
      },
      { highWaterMark: 0 },
    ),
  };
}
