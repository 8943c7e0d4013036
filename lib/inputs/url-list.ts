import Papa from 'papaparse';
import { joinBytes } from '../text/bytes.ts';
import { detectUtf16 } from '../text/encoding.ts';
import { withoutCredentials } from '../url/typed.ts';
import { readCell } from './cell.ts';
import { describeLayout, detectLayout, type Layout } from './layout.ts';

export interface SkippedRow {
  /** Such as "row 7". */
  place: string;
  text: string;
  problem: string;
  /** A title, header or comment, which was never meant as a URL. */
  isHarmless: boolean;
}

/** Some more of a source of URLs. Only blank rows leave no trace. */
export interface UrlBatch {
  urls: string[];
  skipped: SkippedRow[];
  note?: string;
}

type Chunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

const LONGEST_ROW = 1_000_000;

/**
 * Reads a list of URLs as people save one: plain, or a table with a title and other columns, in
 * UTF-8 or UTF-16. It streams, and throws an error that names the cause if the file is no list.
 */
export async function* readUrlList(chunks: Chunks, base: string | null): AsyncGenerator<UrlBatch> {
  let layout: Layout | null = null;
  let pending = '';
  let row = 0;
  let hasSeenUrl = false;

  for await (const { text, isLast } of textOf(chunks)) {
    pending += text;
    const whole = isLast ? pending : pending.slice(0, pending.lastIndexOf('\n') + 1);
    const batch: UrlBatch = { urls: [], skipped: [] };
    if (!layout) {
      if (/^\s*<(?:\?xml|!doctype|html|urlset|sitemapindex)/i.test(whole))
        throw new Error('This is XML or HTML, not a list of URLs.');
      layout = detectLayout(whole, isLast || whole.length > LONGEST_ROW);
      batch.note = (layout && describeLayout(layout)) ?? undefined;
    }
    const { rows, used } = layout ? rowsOf(whole, layout) : { rows: [], used: 0 };
    pending = pending.slice(used);

    for (const cells of rows) {
      row++;
      if (cells.every((cell) => cell.trim() === '')) continue;
      const cell = cells[layout?.column ?? 0] ?? '';
      const isAboveHeader = row <= (layout?.headerRow ?? 0);
      const result = isAboveHeader ? { problem: '' } : readCell(cell, base);
      if ('url' in result) {
        batch.urls.push(result.url);
        hasSeenUrl = true;
        continue;
      }
      const isComment = cells[0]?.trimStart()[0] === '#';
      // Above the first URL, only what resembles a botched one counts as a mistake.
      const isTitle =
        isAboveHeader || (!hasSeenUrl && !/^\s*(?:\/|\S*:\/|\S+\.\S+\s*$)/.test(cell.slice(0, 300)));
      const problem = isComment ? 'it is a comment' : isTitle ? 'it is a title or header' : result.problem;
      batch.skipped.push({
        place: `row ${row}`,
        text: withoutCredentials(cells.join(layout?.delimiter ?? '')),
        problem,
        isHarmless: isComment || isTitle,
      });
    }
    yield batch;
    if (layout ? pending.length > (isLast ? 0 : LONGEST_ROW) : pending.length - whole.length > LONGEST_ROW) {
      throw new Error(`Row ${row + 1} does not end: a quote is left open, or the row is over 1 MB.`);
    }
  }
}

/** The rows that are complete, and how much of the text they take. */
function rowsOf(text: string, { delimiter }: Layout): { rows: string[][]; used: number } {
  const body = text.endsWith('\n') ? text.slice(0, -1) : text;
  if (text === '') return { rows: [], used: 0 };
  if (delimiter === null || body === '')
    return { rows: body.split('\n').map((line) => [line]), used: text.length };
  const rows: string[][] = [];
  let used = text.length;
  let rowStart = 0;
  Papa.parse<string[]>(body, {
    delimiter,
    newline: '\n',
    step({ data, errors, meta }) {
      if (errors.some(({ code }) => code === 'MissingQuotes')) used = rowStart;
      else rows.push(data);
      rowStart = meta.cursor;
    },
  });
  return { rows, used };
}

/** Decoded, with every kind of line end as `\n`. */
async function* textOf(chunks: Chunks): AsyncGenerator<{ text: string; isLast: boolean }> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let start: Uint8Array = new Uint8Array();
  let endedInCr = false;
  const decode = (bytes: Uint8Array, stream: boolean): string => {
    decoder ??= decoderFor(bytes);
    const text = decoder.decode(bytes, { stream });
    const rest = endedInCr && text[0] === '\n' ? text.slice(1) : text;
    if (text) endedInCr = text.endsWith('\r');
    // DOS programs end a file with Ctrl-Z, and files that were joined have a second byte-order mark.
    return rest.replace(/\r\n?/g, '\n').replaceAll('\x1a', '').replaceAll('\ufeff', '');
  };
  for await (const chunk of chunks) {
    if (!decoder) start = joinBytes([start, chunk]);
    if (decoder || start.length >= 4) yield { text: decode(decoder ? chunk : start, true), isLast: false };
  }
  yield { text: decode(decoder ? new Uint8Array() : start, false), isLast: true };
}

function decoderFor(start: Uint8Array): InstanceType<typeof TextDecoder> {
  const signature = String.fromCharCode(...start.subarray(0, 4));
  if (signature === 'PK\x03\x04' || signature === '\xd0\xcf\x11\xe0' || signature.startsWith('\x1f\x8b')) {
    throw new Error('This is a workbook or an archive. Unpack it, or save the sheet as CSV.');
  }
  if (signature === '\xff\xfe\0\0' || signature === '\0\0\xfe\xff')
    throw new Error('This file is UTF-32. Save it as UTF-8.');
  return new TextDecoder(detectUtf16(start) ?? 'utf-8');
}

/** The addresses that a page links to or loads. */
export function urlsOfPage(addresses: readonly string[]): UrlBatch {
  const batch: UrlBatch = { urls: [], skipped: [] };
  for (const address of addresses) {
    const result = readCell(address, null);
    if ('url' in result) batch.urls.push(result.url);
    else
      batch.skipped.push({
        place: 'page',
        text: withoutCredentials(address),
        problem: result.problem,
        isHarmless: true,
      });
  }
  return batch;
}
