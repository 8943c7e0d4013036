import { type ColumnChoice, columnsReader } from './columns.ts';
import { readCombined } from './combined.ts';
import type { LogEntry } from './entry.ts';
import { formatReader } from './format-string.ts';
import { CARRIERS, PREFIXES, TEXT_FORMATS } from './formats.ts';
import {
  cellsOfPairs,
  cellsOfRecord,
  cellsReader,
  csvReader,
  parseRecord,
  type Reader,
  w3cReader,
} from './named-fields.ts';

/** A format string, or the columns that the user has picked. */
export type LogFormat = string | ColumnChoice;

const MOST_WRAPPERS = 3;
const MOST_TITLE_LINES = 100;

let textReaders: Reader[] | undefined;

/** Less what Docker, syslog and the like have put around it. */
export function unwrapped(line: string): string {
  const bare = PREFIXES.reduce((text, prefix) => text.replace(prefix, ''), line).trim();
  // OpenLiteSpeed puts each line in quotes, and a spreadsheet then doubles those inside.
  if (!/^"[^"]* \[[^"]*\] ".*"$/.test(bare)) return bare;
  return bare.includes('] ""') ? bare.slice(1, -1).replaceAll('""', '"') : bare.slice(1, -1);
}

/** The line that a record carries for another format, if it does. */
const carriedBy = (record: Record<string, unknown>): string | undefined =>
  CARRIERS.map((name) => record[name]).find(
    (value): value is string => typeof value === 'string' && /^\s*\{|\s.*\//.test(value),
  );

/**
 * Reads one file's lines: it unwraps each, and maps its fields by the format that fits. `header` is a line
 * about the log, which is no request. Throws if a format string is wrong.
 */
export function lineReader(format?: LogFormat): (line: string) => LogEntry | 'header' | null {
  const given = format && (typeof format === 'string' ? formatReader(format) : columnsReader(format));
  const readCells = cellsReader();
  const readPairs: Reader = (line) => {
    const entry = readCells(cellsOfPairs(line));
    return entry?.status || entry?.userAgent ? entry : null;
  };
  // The format of the line before is tried first, and nearly always fits.
  let [usual, misses]: [Reader, number] = [given || readCombined, 0];
  let fromHeader: Reader | null = null;

  function readBare(line: string): LogEntry | null {
    if (given) return given(line);
    textReaders ??= TEXT_FORMATS.map(({ format: text, ...quirks }) => formatReader(text, quirks));
    for (const reader of [fromHeader, usual, readCombined, ...textReaders, readPairs]) {
      const entry = reader?.(line);
      if (reader && entry) usual = reader;
      if (entry) return entry;
    }
    return null;
  }

  function readWrapped(written: string, wrappers: number): LogEntry | 'header' | null {
    const line = written[0] === '{' ? written : unwrapped(written);
    if (line.startsWith('#Fields:')) fromHeader = w3cReader(line.slice('#Fields:'.length));
    if (line[0] === '#' || line.startsWith('```')) return 'header';
    const record = line[0] === '{' && parseRecord(line);
    if (record) {
      const [own, carried] = [given ? given(line) : readCells(cellsOfRecord(record)), carriedBy(record)];
      const isWhole = own && (own.userAgent !== null || !carried);
      return isWhole || !carried || wrappers >= MOST_WRAPPERS
        ? own
        : (readWrapped(carried.trim(), wrappers + 1) ?? own);
    }
    const header = !given && misses < MOST_TITLE_LINES && !line.includes('://') && csvReader(line);
    if (header) fromHeader = header;
    const entry = header ? 'header' : (readBare(line) ?? (given && line !== written ? given(written) : null));
    // An export's totals, units and rules name neither a URL nor a User-Agent.
    if (fromHeader && entry && entry !== 'header' && !entry.userAgent && !entry.request.includes('/'))
      return 'header';
    if (!entry) misses++;
    else if (!header) misses = MOST_TITLE_LINES;
    return entry;
  }

  let isPlain = false;
  return (line) => {
    // Once a line has needed no unwrapping, the next goes straight to its format.
    const entry = isPlain && line[0] !== '#' && line[0] !== '{' && usual(line);
    if (entry && entry.userAgent !== '') return entry;
    const found = readWrapped(line, 0);
    isPlain = found !== null && found !== 'header' && line[0] !== '{' && unwrapped(line) === line;
    return found;
  };
}
