import crc32 from 'crc-32';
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

/** Follows one gzip member's checksum and size. fflate reads past the trailer without saying where it is, so it is searched for. */
function trailerCheck(): {
  packed(bytes: Uint8Array): void;
  unpacked(bytes: Uint8Array): void;
  isRight(): boolean;
} {
  let [sum, size] = [0, 0];
  const recent: Uint8Array[] = [];
  return {
    packed(bytes) {
      recent.push(bytes);
      while (recent.slice(1).reduce((total, { length }) => total + length, 0) >= 2 * PACKED_STEP)
        recent.shift();
    },
    unpacked(bytes) {
      [sum, size] = [crc32.buf(bytes, sum), size + bytes.length];
    },
    isRight() {
      const tail = new DataView(joinBytes(recent).buffer);
      let at = tail.byteLength - 8;
      while (at >= 0 && (tail.getInt32(at, true) !== sum || tail.getUint32(at + 4, true) !== size % 2 ** 32))
        at--;
      [sum, size] = [0, 0];
      return at >= 0;
    },
  };
}

/**
 * It takes other bytes after the data, and throws if data is missing. Like a browser, it does not mind
 * the trailer, unless `checksSum`.
 */
export async function* gunzip(chunks: Chunks, checksSum = false): AsyncGenerator<Uint8Array> {
  const damaged = new Error('its gzip data is damaged');
  const { start, all } = await peek(chunks, ({ length }) => length >= 3);
  if (!isGzip(start)) throw damaged;
  const [output, trailer] = [[] as Uint8Array[], checksSum ? trailerCheck() : null];
  let isSumWrong = false;
  function endMember(): void {
    isSumWrong ||= trailer?.isRight() === false;
  }
  const stream = new Gunzip((chunk) => {
    trailer?.unpacked(chunk);
    if (chunk.length > 0) output.push(chunk);
  });
  stream.onmember = endMember;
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
  let hasEnded = false;
  for await (const chunk of all) {
    for (let at = 0; at < chunk.length && !hasEnded; at += PACKED_STEP) {
      const step = chunk.subarray(at, at + PACKED_STEP);
      trailer?.packed(step);
      hasEnded = push(step);
      yield* output.splice(0);
    }
    if (hasEnded) break;
  }
  // Padding after complete data is seen as something else. After cut data, it is taken for more data.
  if (!hasEnded && (!push(new Uint8Array(32).fill(0xff)) || output.length > 0)) throw damaged;
  endMember();
  if (isSumWrong) throw new Error('its gzip checksum is wrong, so some of its content has changed');
}

/** The same bytes, unpacked if they are gzip. */
export async function* unpacked(chunks: Chunks): AsyncGenerator<Uint8Array> {
  const { start, all } = await peek(chunks, (bytes) => bytes.length >= (bytes[0] === 0x1f ? 3 : 1));
  yield* isGzip(start) ? gunzip(all, true) : all;
}
