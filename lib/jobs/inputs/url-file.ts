import { type Chunks, chunksOfBlob, collect, peek, unpacked } from '../../base/text/chunks.ts';
import { listOf, quote } from '../../base/text/phrases.ts';
import { decodeUserFile } from '../../base/text/user-file.ts';
import type { UrlBatch } from './batch.ts';
import { looksLikeUrl } from './cell.ts';
import { chooseColumn, SAMPLE_ROWS, WHOLE_LINES } from './layout.ts';
import { type FetchSitemap, readSitemapFile, SITEMAP_BYTES } from './sitemap.ts';
import { type ListOptions, readTextList, rowReader } from './url-list.ts';
import { type AddedUrls, gatherUrls, type UrlSource } from './url-set.ts';
import { type Sheet, sheetsOf, WORKBOOK_BYTES } from './workbook.ts';

export interface UrlFileOptions extends ListOptions {
  /** For the files that a sitemap index names. */
  fetchSitemap: FetchSitemap;
}

const START = 64;

/**
 * Reads any file of URLs that people have: a list, a table, a workbook or a sitemap, gzipped or not.
 * Throws an error that names the cause if it is none of those.
 */
export async function* readUrlFile(chunks: Chunks, options: UrlFileOptions): AsyncGenerator<UrlBatch> {
  // A list that is typed into a pipe must be answered from its first line on.
  const { start, all } = await peek(
    unpacked(chunks),
    (bytes) => bytes.length >= START || /\S.*\n/.test(decodeUserFile(bytes)),
  );
  const signature = String.fromCharCode(...start.subarray(0, 5));
  if (/^(?:\xd0\xcf|%PDF-|\{\\rtf)/.test(signature))
    throw new Error('This is a document or an older Excel workbook. Save it as .xlsx, CSV or plain text.');
  if (signature.startsWith('PK\x03\x04')) yield* readWorkbook(await collect(all, WORKBOOK_BYTES), options);
  else if (/^\s*<(?!https?:|\/)/.test(decodeUserFile(start.subarray(0, 4096))))
    yield* readSitemapFile(await collect(all, SITEMAP_BYTES), options.fetchSitemap);
  else yield* readTextList(all, options);
}

const BATCH_ROWS = 5000;

/** Takes the first sheet that holds URLs: Search Console puts its queries before its pages. */
function* readWorkbook(bytes: Uint8Array, { base, column }: ListOptions): Generator<UrlBatch> {
  if (bytes.length > WORKBOOK_BYTES) throw new Error('The workbook is over 50 MiB. Save the sheet as CSV.');
  const hasUrls = (rows: string[][]): boolean =>
    rows
      .slice(0, SAMPLE_ROWS)
      .some((cells) => cells.some((cell) => cell.includes('/') && looksLikeUrl(cell)));
  const sheets = [...sheetsOf(bytes)];
  const [sheet = sheets[0] as Sheet, ...others] = sheets.filter(({ rows }) => hasUrls(rows));
  const layout = {
    ...chooseColumn(sheet.rows.slice(0, SAMPLE_ROWS), '\t', column === WHOLE_LINES ? undefined : column),
    sheet: sheet.name,
  };
  const warning =
    others.length > 0
      ? `Only the first sheet with URLs was read, not ${listOf(others.map(({ name }) => quote(name)))}.`
      : undefined;
  yield { urls: [], skipped: [], layout, warning };
  const read = rowReader(base);
  for (let at = 0; at < sheet.rows.length; at += BATCH_ROWS)
    yield read(sheet.rows.slice(at, at + BATCH_ROWS), layout);
}

export const NO_OTHER_FILE: FetchSitemap = () => Promise.reject(new Error('only the chosen file is read'));

/** The URLs in one file, with no request for any other. */
export const urlsInFile = (file: Blob, base: string | null, source: UrlSource): Promise<AddedUrls> =>
  gatherUrls(readUrlFile(chunksOfBlob(file), { base, fetchSitemap: NO_OTHER_FILE }), source);
