export function joinBytes(chunks: readonly Uint8Array[]): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(chunks.reduce((size, chunk) => size + chunk.length, 0));
  let at = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, at);
    at += chunk.length;
  }
  return bytes;
}

/** As much of a `ReadableStream` as is used. Node's own costs more to make than a small page does to fetch. */
export interface ByteStream {
  getReader(): {
    read(): Promise<{ done: true } | { done?: false; value: Uint8Array }>;
    cancel(): Promise<void>;
  };
}

/** Reads at most `limit` bytes, then closes the stream, so that an endless body costs nothing. */
export async function readUpTo(stream: ByteStream | null, limit: number): Promise<Uint8Array<ArrayBuffer>> {
  const chunks: Uint8Array[] = [];
  const reader = stream?.getReader();
  for (let room = limit; reader && room > 0; ) {
    const part = await reader.read();
    if (part.done) break;
    chunks.push(part.value.subarray(0, room));
    room -= part.value.length;
  }
  // The bytes are in hand; a stream that fails while closing changes nothing.
  reader?.cancel().catch(() => {});
  return joinBytes(chunks);
}

export const sameBytes = (a: Uint8Array, b: Uint8Array): boolean =>
  a.length === b.length && a.every((byte, index) => byte === b[index]);

export function toBase64(bytes: Uint8Array): string {
  let binary = '';
  for (let at = 0; at < bytes.length; at += 8192) {
    binary += Reflect.apply(String.fromCharCode, null, bytes.subarray(at, at + 8192));
  }
  return btoa(binary);
}

/** Browsers have this, and Node 20 does not. It spares a waking worker a loop that is not yet compiled. */
const native = Uint8Array as { fromBase64?(text: string): Uint8Array<ArrayBuffer> };

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  if (native.fromBase64) return native.fromBase64(text);
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < binary.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}
