import Papa from 'papaparse';
import { visible } from './visible.ts';

// A spreadsheet also finds a formula behind leading spaces, and in full-width signs.
const FORMULA = /^\s*[=+\-@＝＋－＠]/;

/** Lines that end in CRLF, in which no cell can act as a formula or a control code. */
export function csvLines(rows: readonly (readonly (string | number | null)[])[]): string {
  const safe = rows.map((cells) => cells.map((cell) => (typeof cell === 'string' ? visible(cell) : cell)));
  // Where the locale splits at semicolons or tabs, what follows one would be a cell of its own.
  const quotes = (cell: unknown): boolean => /[;\t]/.test(String(cell));
  return rows.length === 0 ? '' : `${Papa.unparse(safe, { escapeFormulae: FORMULA, quotes })}\r\n`;
}

const ROWS_AT_ONCE = 1000;

/** In pieces, since many rows are more than one string can hold. */
export function* csvPieces(rows: Iterable<Parameters<typeof csvLines>[0][number]>): Generator<string> {
  const waiting = [];
  for (const row of rows) if (waiting.push(row) === ROWS_AT_ONCE) yield csvLines(waiting.splice(0));
  yield csvLines(waiting);
}
