import { unzipSync } from 'fflate';
import { splitLines } from '../../base/text/encoding.ts';
import { decodeUserFile } from '../../base/text/user-file.ts';
import { detectLayout, SAMPLE_ROWS } from './layout.ts';
import { splitRows } from './rows.ts';

export const ARCHIVE_BYTES = 50 * 1024 * 1024;
const UNPACKED_BYTES = 256 * 1024 * 1024;
const MOST_TABLES = 100;

export const DAMAGED = 'This workbook or archive is damaged.';

/** A sheet of a workbook, or a table in a zip. */
export interface Sheet {
  name: string;
  rows: string[][];
}

export interface Archive {
  names: string[];
  /** Empty if there is no such file. */
  text(name: string): string;
}

export function openArchive(bytes: Uint8Array): Archive {
  if (bytes.length > ARCHIVE_BYTES) throw new Error('The workbook is over 50 MiB. Save the sheet as CSV.');
  const sizes = new Map<string, number>();
  function unzip(
    isWanted: (file: { name: string; originalSize: number }) => boolean,
  ): Record<string, Uint8Array> {
    try {
      return unzipSync(bytes, { filter: isWanted });
    } catch {
      throw new Error(DAMAGED);
    }
  }
  unzip(({ name, originalSize }) => !sizes.set(name, originalSize));
  let unpacked = 0;
  return {
    names: [...sizes.keys()],
    text(name) {
      unpacked += sizes.get(name) ?? 0;
      if (unpacked > UNPACKED_BYTES)
        throw new Error('It is over 256 MiB once unpacked. Save the sheet as CSV.');
      return decodeUserFile(unzip((file) => file.name === name)[name] ?? new Uint8Array());
    },
  };
}

/** A name that the zip does not mark as UTF-8 comes as one character for each byte. */
const readable = (name: string): string =>
  /[\u0100-\uffff]/.test(name) ? name : decodeUserFile(Uint8Array.from(name, (char) => char.charCodeAt(0)));

export function tablesIn({ names, text }: Archive): Sheet[] {
  const tables = names.filter(
    (name) => /\.(?:csv|tsv|txt)$/i.test(name) && !/(?:^|\/)(?:\.|__MACOSX)/.test(name),
  );
  return tables.slice(0, MOST_TABLES).map((name) => {
    const lines = splitLines(text(name));
    const { separator } = detectLayout(lines.slice(0, SAMPLE_ROWS));
    const hasNoUrl = !lines.some((line) => line.includes('://'));
    const { rows } = splitRows(lines, separator ?? (hasNoUrl ? ',' : null), true, () => false);
    return { name: readable(name).replace(/.*\//, ''), rows };
  });
}
