import { pipeline, type Transform } from 'node:stream';
import { createBrotliDecompress, createInflate, createInflateRaw } from 'node:zlib';
import { gunzip, peek } from '../../base/text/chunks.ts';
import { clip } from '../../base/text/phrases.ts';
import { FetchError } from '../../net/fetch/failure.ts';

// Servers put these in Content-Encoding by mistake, and send the body as it is.
const NOT_A_CODING = /^(?:|identity|none|binary|[78]bit|text|utf-?8|iso-8859-\d+)$/;
const MOST_CODINGS = 5;

/** An error reaches the reader through the last stream. */
const through = (chunks: AsyncIterable<Uint8Array>, decoder: Transform): AsyncIterable<Uint8Array> =>
  pipeline(chunks, decoder, () => {});

/** Servers send "deflate" with or without the zlib header that it should have. */
const hasZlibHeader = ([first = 0, second = 0]: Uint8Array): boolean =>
  (first & 15) === 8 && (first * 256 + second) % 31 === 0;

/** Undoes the codings, the last one first. An empty body has none, whatever its label. */
export async function* decodeBody(body: AsyncIterable<Uint8Array>, header = ''): AsyncGenerator<Uint8Array> {
  const codings = header
    .toLowerCase()
    .split(',')
    .map((coding) => coding.trim())
    .filter((coding) => !NOT_A_CODING.test(coding));
  if (codings.length > MOST_CODINGS) throw new FetchError('unknown_encoding', clip(header));
  let chunks = body;
  for (const coding of codings.reverse()) {
    const { start, all } = await peek(chunks, ({ length }) => length >= 2);
    if (start.length === 0) return;
    if (coding === 'gzip' || coding === 'x-gzip') chunks = gunzip(all);
    else if (coding === 'deflate')
      chunks = through(all, hasZlibHeader(start) ? createInflate() : createInflateRaw());
    else if (coding === 'br') chunks = through(all, createBrotliDecompress());
    else throw new FetchError('unknown_encoding', clip(coding));
  }
  yield* chunks;
}
