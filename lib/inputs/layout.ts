import Papa from 'papaparse';
import { urlScore } from './cell.ts';

/** Where a file keeps its URLs. */
export interface Layout {
  /** Null for a plain list, whose lines may hold commas and semicolons as part of a URL. */
  delimiter: string | null;
  column: number;
  /** The rows up to this one, counted from 1, are a title or a header. */
  headerRow: number;
}

const DELIMITERS = { '\t': 'tabs', ',': 'commas', ';': 'semicolons', '|': 'bars' };

const URL_HEADER =
  /^(?:url|urls|uri|address|adresse|dirección|page|page url|page path|top pages|landing page|loc|link|path)$/i;

const SAMPLE_ROWS = 50;

const hasUrl = (cells: string[]): boolean => cells.some(urlScore);

export const describeLayout = ({ delimiter, column }: Layout): string | null =>
  delimiter &&
  `Read as a table separated by ${DELIMITERS[delimiter as keyof typeof DELIMITERS]}, with its URLs in column ${column + 1}.`;

/** Null while more of the file is needed to tell. */
export function detectLayout(text: string, isWhole: boolean): Layout | null {
  const plain = { delimiter: null, column: 0, headerRow: 0 };
  const lines = text.split('\n', SAMPLE_ROWS + 1);
  // A simple list can be answered as it streams in.
  const first = lines.findIndex(urlScore);
  const isSimple = (line: string): boolean => !/[\t,;|]/.test(line);
  if (first >= 0 && lines.slice(0, first + 1).every(isSimple)) return plain;
  if (!isWhole && lines.length <= SAMPLE_ROWS) return null;

  const tables = Object.keys(DELIMITERS).flatMap((delimiter) => asTable(text, delimiter) ?? []);
  return tables.find(({ headerRow }) => headerRow > 0) ?? tables[0] ?? plain;
}

function asTable(text: string, delimiter: string): Layout | null {
  const rows = Papa.parse<string[]>(text, { delimiter, newline: '\n', preview: SAMPLE_ROWS }).data;
  for (const [index, cells] of rows.entries()) {
    const below = rows.slice(index + 1);
    const column = cells.findIndex(
      (cell, at) => URL_HEADER.test(cell.trim()) && below.some((row) => urlScore(row[at] ?? '')),
    );
    if (cells.length > 1 && column >= 0 && !hasUrl(cells)) return { delimiter, column, headerRow: index + 1 };
  }

  const data = rows.filter(hasUrl);
  const width = data[0]?.length ?? 0;
  if (width < 2) return null;
  const scores = Array.from({ length: width }, (_, at) =>
    data.reduce((sum, row) => sum + urlScore(row[at] ?? ''), 0),
  );
  const column = scores.indexOf(scores.reduce((most, score) => Math.max(most, score)));
  const hasHeader = rows.slice(0, rows.findIndex(hasUrl)).some((cells) => cells.length === width);
  // One line with a comma in it is a URL with a comma in it.
  const isRegular = data.length > 1 && data.every((cells) => cells.length === width);
  const isQuoted = new RegExp(`"[${delimiter}]`).test(text);
  const isTable = delimiter === '\t' || column > 0 || hasHeader || isRegular || isQuoted;
  return isTable ? { delimiter, column, headerRow: 0 } : null;
}
