// W3C logs, JSON, key=value lines and CSV exports all name their fields.

import { splitRows } from '../../inputs/rows.ts';
import type { LogEntry } from './entry.ts';
import { type Mapping, mappingOfNames } from './fields.ts';

const DEEPEST = 5;
/** Their `date`, `size` or `host` is not the request's. */
const OF_OTHERS =
  /^(?:resp(?:onse)?_?headers|upstream|tls|geo|kubernetes|container|log|file|resource|labels)$/i;

export type Reader = (line: string) => LogEntry | null;

/** A line's values, with their names. */
export interface Cells {
  names: string[];
  values: unknown[];
}

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null;

export function parseRecord(line: string): Record<string, unknown> | null {
  try {
    return JSON.parse(line);
  } catch {
    return null;
  }
}

/** Nested names are joined by dots. Headers come as lists of values, or of names with values. */
export function cellsOfRecord(
  record: Record<string, unknown>,
  cells: Cells = { names: [], values: [] },
  path = '',
  depth = 0,
): Cells {
  for (const key in record) {
    let value = record[key];
    if (Array.isArray(value))
      value = isRecord(value[0])
        ? Object.fromEntries(value.map((each) => [each?.name, each?.value]))
        : value.join(', ');
    if (!isRecord(value)) {
      cells.names.push(path + key);
      cells.values.push(value);
    } else if (depth < DEEPEST && !OF_OTHERS.test(key))
      cellsOfRecord(value, cells, `${path}${key}.`, depth + 1);
  }
  return cells;
}

/** logfmt's `key=value`, and LTSV's `key:value` between tabs. */
export function cellsOfPairs(line: string): Cells {
  const pattern = line.includes('\t')
    ? /(?:^|\t)([\w.-]+):()([^\t]*)/g
    : /(?:^| )([\w.-]+)=(?:"((?:[^"\\]|\\.)*)"|(\S*))/g;
  const pairs = [...line.matchAll(pattern)];
  return { names: pairs.map((pair) => pair[1] as string), values: pairs.map((pair) => pair[2] || pair[3]) };
}

/** A log's lines mostly have the same names, so the last line's mapping is kept. */
export function cellsReader(): (cells: Cells) => LogEntry | null {
  let last: { key: string; mapping: Mapping | null } | undefined;
  return ({ names, values }) => {
    const key = names.join();
    // Traefik's RequestCount numbers its requests. It is no count.
    if (last?.key !== key)
      last = { key, mapping: mappingOfNames(names.map((name) => (name === 'RequestCount' ? '' : name))) };
    return last.mapping?.(values) ?? null;
  };
}

/** A field may be in quotes or brackets. */
export const wordsOfLine = (line: string): string[] =>
  (line.match(/"(?:[^"\\]|\\.|"")*"(?!\S)|\[[^\]]{1,40}\](?!\S)|\S+/g) ?? []).map((word) =>
    word.replace(/^"(.*)"$|^\[(.*)\]$/, '$1$2'),
  );

/** Reads the lines below a W3C `#Fields:` line. */
export function w3cReader(fields: string): Reader {
  const names = fields.trim().split(/\s+/);
  const mapping = mappingOfNames(names);
  return (line) => {
    const values = line.includes('\t') ? line.split('\t') : wordsOfLine(line);
    return mapping && values.length >= names.length ? mapping(values) : null;
  };
}

export const SEPARATORS = ['\t', ',', ';', '|'];

export const cellsOfRow = (line: string, separator: string): string[] =>
  splitRows([line], separator, true, () => false).rows[0] ?? [];

/** Reads the rows below this line, if it is the header of an export. */
export function csvReader(header: string): Reader | null {
  for (const separator of SEPARATORS) {
    const names = cellsOfRow(header, separator);
    const mapping = names.length > 1 && mappingOfNames(names);
    if (!mapping) continue;
    return (line) => {
      const cells = cellsOfRow(line, separator);
      return cells.length === names.length && line !== header ? mapping(cells) : null;
    };
  }
  return null;
}
