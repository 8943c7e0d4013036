import { FlateErrorCode, Gunzip } from 'fflate';
import { joinBytes } from './bytes.ts';

export type Chunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

const BLOB_CHUNK = 128 * 1024;
// Deflate unpacks a byte to about 1,000 at most, so this bounds what one step can produce.
const PACKED_STEP = 8192;

export async function* chunksOfBlob(blob: Blob): AsyncGenerator<Uint8Array> {
  for (let at = 0; at < blob.size; at += BLOB_CHUNK)
    yield new Uint8Array(await blob.slice(at, at + BLOB_CHUNK).arrayBuffer());
}

/** Reads on until `isEnough`, or to the end. `all` still gives every byte. */
export async function peek(
  chunks: Chunks,
  isEnough: (start: Uint8Array) => boolean,
): Promise<{ start: Uint8Array; all: AsyncIterable<Uint8Array> }> {
  const rest = (async function* () {
    yield* chunks;
  })();
  let start: Uint8Array = new Uint8Array();
  while (!isEnough(start)) {
    const { done, value } = await rest.next();
    if (done) break;
    start = start.length === 0 ? value : joinBytes([start, value]);
  }
  async function* all(): AsyncGenerator<Uint8Array> {
    try {
      yield start;
      yield* rest;
    } finally {
      await rest.return();
    }
  }
  return { start, all: all() };
}

/** Stops one chunk past `limit`, which the caller can tell from the length. */
export async function collect(chunks: Chunks, limit: number): Promise<Uint8Array<ArrayBuffer>> {
  const parts: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    parts.push(chunk);
    size += chunk.length;
    if (size > limit) break;
  }
  return joinBytes(parts);
}

const isGzip = (start: Uint8Array): boolean => start[0] === 0x1f && start[1] === 0x8b && start[2] === 8;

/** Like a browser, it takes data without its trailer or with other bytes after it. It throws if data is missing. */
export async function* gunzip(chunks: Chunks): AsyncGenerator<Uint8Array> {
  const damaged = new Error('its gzip data is damaged');
  const { start, all } = await peek(chunks, ({ length }) => length >= 3);
  if (!isGzip(start)) throw damaged;
  const output: Uint8Array[] = [];
  const stream = new Gunzip((chunk) => chunk.length > 0 && output.push(chunk));
  /** True once the data has ended, and is followed by something other than more gzip. */
  const push = (bytes: Uint8Array): boolean => {
    try {
      stream.push(bytes);
      return false;
    } catch (error) {
      if ((error as { code?: number }).code === FlateErrorCode.InvalidHeader) return true;
      throw damaged;
    }
  };
  for await (const chunk of all) {
    for (let at = 0; at < chunk.length; at += PACKED_STEP) {
      const hasEnded = push(chunk.subarray(at, at + PACKED_STEP));
      yield* output.splice(0);
      if (hasEnded) return;
    }
  }
  // Padding after complete data is seen as something else. After cut data, it is taken for more data.
  if (!push(new Uint8Array(32).fill(0xff)) || output.length > 0) throw damaged;
}

/** The same bytes, unpacked if they are gzip. */
export async function* unpacked(chunks: Chunks): AsyncGenerator<Uint8Array> {
  const { start, all } = await peek(chunks, (bytes) => bytes.length >= (bytes[0] === 0x1f ? 3 : 1));
  yield* isGzip(start) ? gunzip(all) : all;
}
