import { type Chunks, chunksOfBlob, collect, peek, unpacked } from '../../base/text/chunks.ts';
import { listOf, quote } from '../../base/text/phrases.ts';
import { decodeUserFile } from '../../base/text/user-file.ts';
import { ARCHIVE_BYTES, openArchive, type Sheet, tablesIn } from './archive.ts';
import type { UrlBatch } from './batch.ts';
import { looksLikeUrl } from './cell.ts';
import { chooseColumn, SAMPLE_ROWS, WHOLE_LINES } from './layout.ts';
import { NO_URLS_IN_EXPORT, reasonIn, sourceOfReason } from './search-console.ts';
import { type FetchSitemap, readSitemapFile, SITEMAP_BYTES } from './sitemap.ts';
import { type ListOptions, readTextList, rowReader } from './url-list.ts';
import { type AddedUrls, gatherUrls, type UrlSource } from './url-set.ts';
import { isWorkbook, sheetsOf } from './workbook.ts';

export interface UrlFileOptions extends ListOptions {
  /** For the files that a sitemap index names. */
  fetchSitemap: FetchSitemap;
}

const START = 64;

/**
 * Reads any file of URLs that people have: a list, a table, a workbook, a zip of tables or a sitemap, gzipped or not.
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
  if (signature.startsWith('PK\x03\x04')) yield* readArchive(await collect(all, ARCHIVE_BYTES), options);
  else if (/^\s*<(?!https?:|\/)/.test(decodeUserFile(start.subarray(0, 4096))))
    yield* readSitemapFile(await collect(all, SITEMAP_BYTES), options.fetchSitemap);
  else yield* readTextList(all, options);
}

const BATCH_ROWS = 5000;

const isUrlCell = (cell = ''): boolean => cell.includes('/') && looksLikeUrl(cell);

/** The sheets that hold URLs. A note that names one, such as an export's filter, is no list. */
function listsAmong(sheets: Sheet[]): Sheet[] {
  const sample = ({ rows }: Sheet): string[][] =>
    rows.filter(({ length }) => length > 0).slice(0, SAMPLE_ROWS);
  const withUrls = sheets.filter((sheet) => sample(sheet).some((cells) => cells.some(isUrlCell)));
  const lists = withUrls.filter((sheet) => {
    const rows = sample(sheet).filter((cells) => cells.join('') !== '');
    const found = rows.filter((cells) => cells.some(isUrlCell));
    return found.length >= (rows.length - 1) / 2 && (found.length > 1 || isUrlCell(found[0]?.[0]));
  });
  return lists.length > 0 ? lists : withUrls;
}

/** A workbook, or a zip of tables such as Search Console's. */
function* readArchive(bytes: Uint8Array, options: ListOptions): Generator<UrlBatch> {
  const archive = openArchive(bytes);
  const sheets = isWorkbook(archive) ? sheetsOf(archive) : tablesIn(archive);
  if (sheets.length === 0)
    throw new Error(
      'This is an archive without a table, or a workbook other than .xlsx. Save the sheet as CSV.',
    );
  const lists = listsAmong(sheets);
  const isSummary = lists.every(
    ({ rows }) =>
      rows.filter((cells) => cells.some(isUrlCell)).length < 2 && !rows.some(([first]) => isUrlCell(first)),
  );
  if (isSummary && sheets.length > 1 && (!isWorkbook(archive) || lists.length === 0))
    throw new Error(NO_URLS_IN_EXPORT);
  const wanted = options.sheet?.toLowerCase();
  const sheet = wanted ? sheets.find(({ name }) => name.toLowerCase() === wanted) : (lists[0] ?? sheets[0]);
  const namesOf = (some: Sheet[]): string =>
    listOf(
      some.map(({ name }) => quote(name)),
      12,
    );
  if (!sheet)
    throw new Error(`There is no sheet ${quote(options.sheet ?? '')}. There is ${namesOf(sheets)}.`);

  const { column, to } = options;
  const first = sheet.rows.filter(({ length }) => length > 0).slice(0, SAMPLE_ROWS);
  const layout = {
    ...chooseColumn(first, '\t', column === WHOLE_LINES ? undefined : column, to),
    sheet: sheet.name,
    sheets: lists.map(({ name }) => name),
  };
  const others = wanted ? [] : lists.slice(1);
  const warning =
    others.length > 0 ? `Only the first sheet with URLs was read, not ${namesOf(others)}.` : undefined;
  const [read, reason] = [rowReader(options.base), reasonIn(sheets, sheet)];
  const named = reason && { source: sourceOfReason(reason) };
  yield { urls: [], skipped: [], layout, warning, ...named };
  for (let at = 0; at < sheet.rows.length; at += BATCH_ROWS)
    yield { ...read(sheet.rows.slice(at, at + BATCH_ROWS), layout), ...named };
}

export const NO_OTHER_FILE: FetchSitemap = () => Promise.reject(new Error('only the chosen file is read'));

/** The URLs in one file, with no request for any other. */
export const urlsInFile = (file: Blob, base: string | null, source: UrlSource): Promise<AddedUrls> =>
  gatherUrls(readUrlFile(chunksOfBlob(file), { base, fetchSitemap: NO_OTHER_FILE }), source);
