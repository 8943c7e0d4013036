// Bytes to text and back without loss. A byte that is not UTF-8 becomes the lone surrogate
// U+DC00 + byte, which no valid file can hold, so the engine can still compare it as that byte.

const strictUtf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });
const utf8 = new TextEncoder();

const RAW_BYTE_BASE = 0xdc00;
const RAW_BYTE = /[\udc80-\udcff]/u;
const RAW_BYTES = /[\udc80-\udcff]/gu;

export const hasRawBytes = (text: string): boolean => RAW_BYTE.test(text);

const hex = (byte: number): string => byte.toString(16).toUpperCase().padStart(2, '0');

const BYTE_ESCAPES = Array.from({ length: 256 }, (_, byte) => `%${hex(byte)}`);

export const escapeByte = (byte: number): string => BYTE_ESCAPES[byte] as string;

export const escapeRawBytes = (text: string): string =>
  hasRawBytes(text) ? text.replace(RAW_BYTES, (raw) => escapeByte(raw.charCodeAt(0) - RAW_BYTE_BASE)) : text;

export function decodeText(bytes: Uint8Array): string {
  try {
    return strictUtf8.decode(bytes);
  } catch {
    return decodeDamaged(bytes);
  }
}

export function encodeText(text: string): Uint8Array<ArrayBuffer> {
  if (!hasRawBytes(text)) return utf8.encode(text);
  const bytes = new Uint8Array(text.length * 3);
  let length = 0;
  let from = 0;
  for (const { index } of text.matchAll(RAW_BYTES)) {
    length += utf8.encodeInto(text.slice(from, index), bytes.subarray(length)).written;
    bytes[length++] = text.charCodeAt(index) - RAW_BYTE_BASE;
    from = index + 1;
  }
  length += utf8.encodeInto(text.slice(from), bytes.subarray(length)).written;
  return bytes.slice(0, length);
}

export type Utf16 = 'utf-16le' | 'utf-16be';

/** By the byte-order mark, else by the zero bytes between the first ASCII characters. */
export function detectUtf16(bytes: Uint8Array): Utf16 | null {
  const a = bytes[0];
  const b = bytes[1];
  if ((a === 0xff && b === 0xfe) || (a && b === 0 && bytes[2] && bytes[3] === 0)) return 'utf-16le';
  if ((a === 0xfe && b === 0xff) || (a === 0 && b && bytes[2] === 0 && bytes[3])) return 'utf-16be';
  return null;
}

export const splitLines = (text: string): string[] => text.split(/\r\n|\r|\n/);

function decodeDamaged(bytes: Uint8Array): string {
  const units = new Uint16Array(bytes.length);
  let length = 0;
  for (let at = 0; at < bytes.length; ) {
    const lead = bytes[at] as number;
    const size = lead < 0x80 ? 1 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    const point = size === 1 ? lead : codePointAt(bytes, at, size);
    if (point > 0xffff) {
      units[length++] = 0xd7c0 + (point >> 10);
      units[length++] = 0xdc00 + (point & 0x3ff);
    } else {
      units[length++] = point < 0 ? RAW_BYTE_BASE + lead : point;
    }
    at += point < 0 ? 1 : size;
  }
  let text = '';
  for (let at = 0; at < length; at += 8192) {
    text += Reflect.apply(String.fromCharCode, null, units.subarray(at, Math.min(at + 8192, length)));
  }
  return text;
}

/** -1 unless a well-formed sequence of `size` bytes starts here (RFC 3629 §4). */
function codePointAt(bytes: Uint8Array, at: number, size: number): number {
  const lead = bytes[at] as number;
  if (lead < 0xc2 || lead > 0xf4) return -1;
  let point = lead & (0xff >> (size + 1));
  for (let offset = 1; offset < size; offset++) {
    const byte = bytes[at + offset] ?? 0;
    if ((byte & 0xc0) !== 0x80) return -1;
    point = (point << 6) | (byte & 0x3f);
  }
  const overlong = point < (size === 4 ? 0x10000 : size === 3 ? 0x800 : 0x80);
  return overlong || point > 0x10ffff || (point >= 0xd800 && point <= 0xdfff) ? -1 : point;
}

/** A file as callers have it. */
export type FileContent = string | ArrayBufferLike | ArrayBufferView;

export function toBytes(input: FileContent): Uint8Array {
  if (input instanceof Uint8Array) return input;
  if (typeof input === 'string') return encodeText(input);
  if (ArrayBuffer.isView(input)) return new Uint8Array(input.buffer, input.byteOffset, input.byteLength);
  if (typeof input?.byteLength === 'number') return new Uint8Array(input);
  throw new TypeError(`Expected text or bytes, but got ${Object.prototype.toString.call(input)}.`);
}
