// For a format that we do not know: the user says which column is which.

import { mappingFor } from './fields.ts';
import type { Field } from './formats.ts';
import {
  type Cells,
  cellsOfRecord,
  cellsOfRow,
  parseRecord,
  type Reader,
  SEPARATORS,
  wordsOfLine,
} from './named-fields.ts';

export interface ColumnChoice {
  /** Null for words, and for JSON. */
  separator: string | null;
  /** By a column's number, or a JSON field's name. */
  columns: Partial<Record<Field, string>>;
}

export const PICKED_FIELDS = {
  request: 'URL or request',
  userAgent: 'User-Agent',
  time: 'Time',
  status: 'Status',
  bytes: 'Size',
  address: 'Address',
  host: 'Host',
} satisfies Partial<Record<Field, string>>;

/** The one that cuts every line into the same four or more cells. */
export const separatorOf = (lines: string[]): string | null =>
  SEPARATORS.find((separator) => {
    const widths = lines.map((line) => cellsOfRow(line, separator).length);
    return lines[0]?.[0] !== '{' && widths.every((width) => width >= 4 && width === widths[0]);
  }) ?? null;

export function columnsOf(line: string, separator: string | null): Cells {
  const record = line[0] === '{' && parseRecord(line);
  if (record) return cellsOfRecord(record);
  const values = separator ? cellsOfRow(line, separator) : wordsOfLine(line);
  return { names: values.map((_, index) => String(index + 1)), values };
}

export function columnsReader({ separator, columns }: ColumnChoice): Reader {
  const picks = Object.entries(columns).filter(([, name]) => name);
  const mapping = mappingFor(Object.fromEntries(picks.map(([field], index) => [field, [index]])));
  return (line) => {
    const { names, values } = columnsOf(line, separator);
    const entry = mapping(picks.map(([, name]) => values[names.indexOf(name)]));
    return entry.request.includes('/') ? entry : null;
  };
}
