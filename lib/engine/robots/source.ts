import {
  decodeText,
  detectUtf16,
  encodeText,
  type FileContent,
  splitLines,
  toBytes,
  type Utf16,
} from '../../base/text/encoding.ts';
import type { Syntax } from './readings.ts';

/** RFC 9309 §2.5. */
export const SIZE_LIMIT = 512_000;

const GOOGLE_LINE_LIMIT = 16_663;

/** The part of a file that crawlers read. */
export interface Source {
  /** Without the byte-order mark, and without the line that the size limit cuts. */
  readonly text: string;
  readonly truncated: boolean;
  /** The text as its author meant it, if the file is UTF-16. */
  readonly utf16Text: string | null;
}

/** What a person should be shown, whatever crawlers make of it. */
export const readableText = ({ utf16Text, text }: Source): string => utf16Text ?? text;

/** Such a file says nothing, and does so on purpose. */
export const hasOnlyComments = ({ text }: Source): boolean => !/(?:^|[\r\n])[^\S\r\n]*[^#\s]/.test(text);

const endsLine = (byte: number | undefined): boolean => byte === 10 || byte === 13;

export function readSource(input: FileContent): Source {
  // No character is shorter than a byte, so the cut leaves more than is read.
  const bytes = toBytes(typeof input === 'string' ? input.slice(0, SIZE_LIMIT + 2) : input);
  const truncated = bytes.length > SIZE_LIMIT;
  let end = Math.min(bytes.length, SIZE_LIMIT);
  if (truncated && !endsLine(bytes[end])) while (end > 0 && !endsLine(bytes[end - 1])) end--;
  const start = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? 3 : 0;
  const utf16 = detectUtf16(bytes);
  return {
    text: decodeText(start === 0 && end === bytes.length ? bytes : bytes.subarray(start, end)),
    truncated,
    utf16Text: utf16 && decodeUtf16(bytes, utf16),
  };
}

function decodeUtf16(bytes: Uint8Array, encoding: Utf16): string {
  const text = new TextDecoder(encoding).decode(bytes.subarray(0, SIZE_LIMIT));
  if (bytes.length <= SIZE_LIMIT) return text;
  return text.slice(0, Math.max(text.lastIndexOf('\n'), text.lastIndexOf('\r')) + 1);
}

/** Gives `source.text` itself wherever the syntax changes nothing, so that one parse serves. */
export function textUnder(source: Source, syntax: Syntax): string {
  if (syntax.decodesUtf16 && source.utf16Text !== null) return source.utf16Text;
  if (!syntax.googleLines) return source.text;
  const text = source.text[0] === '\udcef' ? source.text.replace(/^\udcef\udcbb?/, '') : source.text;
  if (!text.includes('\0') && !mayHoldLongLine(text)) return text;
  return splitLines(text).map(cutLikeGoogle).join('\n');
}

// A character takes at most three bytes for each of its UTF-16 units.
const SURELY_SHORT = Math.floor(GOOGLE_LINE_LIMIT / 3);

function mayHoldLongLine(text: string): boolean {
  for (let start = 0; text.length - start > SURELY_SHORT; ) {
    let end = start + SURELY_SHORT;
    while (end >= start && !endsLine(text.charCodeAt(end))) end--;
    if (end < start) return true;
    start = end + 1;
  }
  return false;
}

function cutLikeGoogle(line: string): string {
  const nul = line.indexOf('\0');
  const text = nul < 0 ? line : line.slice(0, nul);
  if (text.length <= SURELY_SHORT) return text;
  return decodeText(encodeText(text.slice(0, GOOGLE_LINE_LIMIT + 1)).subarray(0, GOOGLE_LINE_LIMIT));
}
