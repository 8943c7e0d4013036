import { type Chunks, chunksOfBlob, collect, peek, unpacked } from '../../../base/text/chunks.ts';
import { detectUtf16, splitLines, type Utf16 } from '../../../base/text/encoding.ts';
import { decodeUserFile } from '../../../base/text/user-file.ts';
import { readCombined, readLoadBalancer } from './combined.ts';
import type { LogEntry } from './entry.ts';
import { csvReader, jsonReader, w3cReader } from './named-fields.ts';

/** In characters. A longer line is unread, and is not held in memory. */
export const LONGEST_LINE = 65_536;

/** Decoding as a stream is several times slower, so it is kept for chunks that may cut a character. */
function chunkDecoder(utf16: Utf16 | null): (chunk: Uint8Array) => string {
  const [whole, streaming] = [new TextDecoder(), new TextDecoder(utf16 ?? 'utf-8')];
  let endsWhole = true;
  return (chunk) => {
    const startsWhole = endsWhole;
    endsWhole = (chunk.at(-1) ?? 0x80) < 0x80;
    return !utf16 && startsWhole && endsWhole
      ? whole.decode(chunk)
      : streaming.decode(chunk, { stream: true });
  };
}

/** Calls `onLine` with each line that is not blank, or with null for one that is too long. The log may be gzipped or UTF-16. */
export async function eachLine(chunks: Chunks, onLine: (line: string | null) => void): Promise<void> {
  const { start, all } = await peek(unpacked(chunks), ({ length }) => length >= 4);
  if (/^(?:PK\p{Cc}|BZh|\xfd7zX|\(\xb5\/\xfd)/u.test(String.fromCharCode(...start.subarray(0, 4))))
    throw new Error('it is an archive other than gzip, so unpack it first');
  const decode = chunkDecoder(detectUtf16(start));
  let [rest, isSkipping] = ['', false];
  function take(line: string): void {
    if (isSkipping || line.length > LONGEST_LINE) onLine(null);
    else if (line.length > 20 || line.trim() !== '') onLine(line);
    isSkipping = false;
  }
  for await (const chunk of all) {
    const piece = decode(chunk);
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

/** Detects the format of one file, line by line. `header` is a line about the log, which is no request. */
export function lineReader(): (line: string) => LogEntry | 'header' | null {
  const readJson = jsonReader();
  let readRow: ((line: string) => LogEntry | null) | null = null;
  let misses = 0;
  function read(written: string): LogEntry | 'header' | null {
    const line = written.charCodeAt(0) > 32 && written.charCodeAt(0) < 127 ? written : written.trimStart();
    if (line[0] === '#') {
      if (line.startsWith('#Fields:')) readRow = w3cReader(line.slice('#Fields:'.length));
      return 'header';
    }
    if (line[0] === '{') {
      const entry = readJson(line);
      return typeof entry === 'string' ? readCombined(entry.trim()) : entry;
    }
    const entry = readRow?.(line) ?? readCombined(line) ?? readLoadBalancer(line);
    if (entry) return entry;
    const reader = misses++ < 100 && csvReader(line);
    if (reader) readRow = reader;
    return reader ? 'header' : null;
  }
  return read;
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
