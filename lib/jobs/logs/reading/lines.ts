import { utf8toStringLoose } from '@exodus/bytes/utf8.js';
import { type Chunks, chunksOfBlob, collect, peek, unpacked } from '../../../base/text/chunks.ts';
import { detectUtf16, splitLines, type Utf16 } from '../../../base/text/encoding.ts';
import { decodeUserFile } from '../../../base/text/user-file.ts';
import { JSON_DOCUMENT, objectsAsLines } from './json-values.ts';
import { lineReader } from './line-reader.ts';

/** In characters. A longer line is unread, and is not held in memory. */
export const LONGEST_LINE = 65_536;

/** Decoding as a stream is several times slower, so it is kept for chunks that may cut a character. */
function chunkDecoder(utf16: Utf16 | null): (chunk: Uint8Array) => string {
  const streaming = new TextDecoder(utf16 ?? 'utf-8');
  let endsWhole = true;
  return (chunk) => {
    const startsWhole = endsWhole;
    endsWhole = (chunk.at(-1) ?? 0x80) < 0x80;
    return !utf16 && startsWhole && endsWhole
      ? utf8toStringLoose(chunk as Uint8Array<ArrayBuffer>)
      : streaming.decode(chunk, { stream: true });
  };
}

/** Calls `onLine` with each line that is not blank, or with null for one that is too long. The log may be gzipped or UTF-16. */
export async function eachLine(chunks: Chunks, onLine: (line: string | null) => void): Promise<void> {
  const { start, all } = await peek(unpacked(chunks), ({ length }) => length >= 256);
  if (/^(?:PK\p{Cc}|BZh|\xfd7zX|\(\xb5\/\xfd)/u.test(String.fromCharCode(...start.subarray(0, 4))))
    throw new Error('it is an archive other than gzip, so unpack it first');
  const decode = chunkDecoder(detectUtf16(start));
  const asLines = JSON_DOCUMENT.test(decodeUserFile(start.subarray(0, 256))) ? objectsAsLines() : String;
  let [rest, isSkipping] = ['', false];
  function take(line: string): void {
    if (isSkipping || line.length > LONGEST_LINE) onLine(null);
    else if (line.length > 20 || line.trim() !== '') onLine(line);
    isSkipping = false;
  }
  for await (const chunk of all) {
    const piece = asLines(decode(chunk));
    const text = piece.includes('\r') ? piece.replaceAll('\r', '\n') : piece;
    let from = 0;
    for (let end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', from)) {
      take(from === 0 ? rest + text.slice(0, end) : text.slice(from, end));
      from = end + 1;
    }
    rest = from === 0 ? rest + text : text.slice(from);
    if (rest.length > LONGEST_LINE) [rest, isSkipping] = ['', true];
  }
  take(rest);
}

const isLog = (start: Uint8Array): boolean =>
  splitLines(decodeUserFile(start))
    .slice(0, 20)
    .map(lineReader())
    .some((entry) => entry && entry !== 'header' && (entry.userAgent !== null || entry.address !== ''));

/** Whether the start of a file is a log, rather than a list of URLs. */
export const looksLikeLog = async (file: Blob): Promise<boolean> =>
  isLog(await collect(unpacked(chunksOfBlob(file)), LONGEST_LINE).catch(() => new Uint8Array()));

/** For a list of sites, each of which will be contacted. A log's lines start with its visitors' addresses. */
export async function* refusingLogs(chunks: Chunks): AsyncGenerator<Uint8Array> {
  const { start, all } = await peek(unpacked(chunks), ({ length }) => length >= LONGEST_LINE);
  if (isLog(start.subarray(0, LONGEST_LINE)))
    throw new Error('This is an access log, and not a list of sites. No site was added or contacted.');
  yield* all;
}

/** The first few lines that are no comments. */
export async function firstLines(file: Blob, most: number): Promise<string[]> {
  const lines: string[] = [];
  const start = await collect(unpacked(chunksOfBlob(file)), LONGEST_LINE);
  await eachLine([start], (line) => line && line[0] !== '#' && lines.length < most && lines.push(line));
  return lines;
}
