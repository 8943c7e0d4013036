import { lookup } from 'node:dns/promises';
import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
import { isIP, type LookupFunction } from 'node:net';
import { pipeline, type Readable, type Transform } from 'node:stream';
import { createBrotliDecompress, createUnzip } from 'node:zlib';
import { FetchError } from '../fetch/failure.ts';
import type { Hop, Reply, Transport } from '../fetch/transport.ts';
import { isPublicAddress } from '../url/ip-address.ts';

export const resolveName = async (hostname: string): Promise<string[]> =>
  (await lookup(hostname, { all: true })).map(({ address }) => address);

const DECODERS = new Map<unknown, () => Transform>([
  ['gzip', createUnzip],
  ['x-gzip', createUnzip],
  ['deflate', createUnzip],
  ['br', createBrotliDecompress],
]);

/** Unlike `fetch`, this connects to the very address that was checked, and keeps repeated headers apart. */
export function createNodeTransport(resolve: (hostname: string) => Promise<string[]>): Transport {
  async function addressesFor(hostname: string, { addresses, publicOnly }: Hop): Promise<string[]> {
    const found = addresses ?? (await resolve(hostname));
    if (publicOnly && !found.every(isPublicAddress)) throw new FetchError('private_address', hostname);
    return found;
  }

  return (hop) =>
    new Promise((resolveReply, reject) => {
      const { url, method, headers, signal } = hop;
      const pinned: LookupFunction = (hostname, { all }, answer) => {
        addressesFor(hostname, hop).then(
          (found) =>
            all
              ? answer(
                  null,
                  found.map((address) => ({ address, family: isIP(address) })),
                )
              : answer(null, found[0] ?? '', isIP(found[0] ?? '')),
          (error) => answer(error, ''),
        );
      };
      const options = {
        method,
        signal,
        agent: false,
        lookup: pinned,
        maxHeaderSize: 256 * 1024,
        headers: { accept: '*/*', 'accept-encoding': 'gzip, br', ...headers },
      };
      (url.startsWith('https:') ? https : http)
        .request(url, options, (response) => resolveReply(replyOf(response)))
        .on('error', reject)
        .end();
    });
}

function replyOf(response: IncomingMessage): Reply {
  const { statusCode = 0, rawHeaders, headers, socket } = response;
  const decoder =
    headers['content-length'] === '0' ? undefined : DECODERS.get(headers['content-encoding']?.toLowerCase());
  return {
    status: statusCode,
    headers: rawHeaders.flatMap((name, index) =>
      index % 2 === 0 ? [[name.toLowerCase(), rawHeaders[index + 1] ?? ''] as const] : [],
    ),
    address: socket.remoteAddress,
    // An error reaches the reader through the last stream.
    body: webStream(decoder ? pipeline(response, decoder(), () => {}) : response),
  };
}

function webStream(source: Readable): ReadableStream<Uint8Array> {
  const chunks = source[Symbol.asyncIterator]();
  return new ReadableStream(
    {
      async pull(stream) {
        const { done, value } = await chunks.next();
        if (done) stream.close();
        else stream.enqueue(value);
      },
      cancel: () => void source.destroy(),
    },
    { highWaterMark: 0 },
  );
}
