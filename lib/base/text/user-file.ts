import { windows1252toString } from '@exodus/bytes/single-byte.js';
import { joinBytes } from './bytes.ts';
import { type Chunks, peek } from './chunks.ts';
import { decodeText, detectUtf16, encodeText, splitLines } from './encoding.ts';

/** Text from the engine's decoder, with each byte that was not UTF-8 read as Windows-1252. */
const asWindows1252 = (text: string): string =>
  text.replace(/[\udc80-\udcff]+/gu, (raw) => windows1252toString(encodeText(raw)));

/** A file as an editor or a spreadsheet saved it: UTF-8, UTF-16 or the Western Windows code page. */
export function decodeUserFile(bytes: Uint8Array): string {
  const utf16 = detectUtf16(bytes);
  return utf16
    ? new TextDecoder(utf16).decode(bytes)
    : asWindows1252(decodeText(bytes)).replace(/^\ufeff/, '');
}

const LONGEST_LINE = 1_000_000;

/** The lines of such a file, some at a time, as they arrive. Throws if one is longer than the limit. */
export async function* linesOfUserFile(chunks: Chunks): AsyncGenerator<string[]> {
  const { start, all } = await peek(chunks, ({ length }) => length >= 4);
  if (/^(?:255,254,0,0|0,0,254,255)/.test(start.subarray(0, 4).join()))
    throw new Error('This file is UTF-32. Save it as UTF-8.');
  const utf16 = detectUtf16(start);
  const decoder = utf16 && new TextDecoder(utf16);
  // DOS programs end a file with Ctrl-Z, and files that were joined have a second byte-order mark.
  const linesIn = (bytes: Uint8Array): string[] =>
    splitLines(asWindows1252(decodeText(bytes)).replaceAll('\x1a', '').replaceAll('\ufeff', ''));
  let pending: Uint8Array = new Uint8Array();
  for await (const chunk of all) {
    pending = joinBytes([pending, decoder ? encodeText(decoder.decode(chunk, { stream: true })) : chunk]);
    // A final CR waits, since an LF may follow it.
    const end = Math.max(pending.lastIndexOf(10), pending.subarray(0, -1).lastIndexOf(13)) + 1;
    if (end > 0) yield linesIn(pending.subarray(0, end)).slice(0, -1);
    pending = pending.subarray(end);
    if (pending.length > LONGEST_LINE) throw new Error('A line is over 1 MB long, so this is not a list.');
  }
  if (pending.length > 0) yield linesIn(pending).slice(0, 1);
}
