import { unzipSync } from 'fflate';
import { localName, scanMarkup } from '../../base/text/markup.ts';
import { decodeUserFile } from '../../base/text/user-file.ts';

export const WORKBOOK_BYTES = 50 * 1024 * 1024;
const UNPACKED_BYTES = 256 * 1024 * 1024;
const MOST_COLUMNS = 16_384;
const MOST_ROWS = 1_048_576;

export interface Sheet {
  name: string;
  rows: string[][];
}

/** The sheets of an .xlsx file in their order. */
export function* sheetsOf(bytes: Uint8Array): Generator<Sheet> {
  const part = (path: string): string => {
    const filter = ({ name, originalSize }: { name: string; originalSize: number }): boolean => {
      if (name === path && originalSize > UNPACKED_BYTES)
        throw new RangeError('A sheet is over 256 MiB once unpacked. Save it as CSV.');
      return name === path;
    };
    try {
      return decodeUserFile(unzipSync(bytes, { filter })[path] ?? new Uint8Array());
    } catch (error) {
      throw error instanceof RangeError ? error : new Error('This workbook or archive is damaged.');
    }
  };
  const sheets = attributesOf(part('xl/workbook.xml'), 'sheet');
  if (sheets.length === 0)
    throw new Error(
      'This is an archive, or a workbook other than .xlsx. Unpack it, or save the sheet as CSV.',
    );
  const files = attributesOf(part('xl/_rels/workbook.xml.rels'), 'Relationship');
  const strings = readCells(part('xl/sharedStrings.xml'), 'si').map(({ text }) => text);

  for (const { name = '', 'r:id': id } of sheets) {
    const target = files.find(({ Id }) => Id === id)?.Target ?? '';
    const rows: string[][] = [];
    for (const { row, column, type, text } of readCells(
      part(target[0] === '/' ? target.slice(1) : `xl/${target}`),
      'c',
    )) {
      if (row >= MOST_ROWS || column >= MOST_COLUMNS) throw new Error('This workbook or archive is damaged.');
      if (text === '') continue;
      rows[row] ??= [];
      rows[row][column] = type === 's' ? (strings[Number(text)] ?? '') : text;
    }
    yield { name, rows: Array.from(rows, (cells = []) => Array.from(cells, (cell = '') => cell)) };
  }
}

function attributesOf(xml: string, element: string): Record<string, string | undefined>[] {
  const found: Record<string, string | undefined>[] = [];
  scanMarkup(xml, 'xml', {
    open: (name, attributes) => localName(name) === element && found.push(attributes),
    close() {},
    text() {},
  });
  return found;
}

interface SheetCell {
  row: number;
  column: number;
  type?: string;
  text: string;
}

/** A cell (`c`) and a shared string (`si`) both keep their text in `v` or `t` elements. */
function readCells(xml: string, element: 'c' | 'si'): SheetCell[] {
  const cells: SheetCell[] = [];
  let [row, column, inside] = [-1, -1, ''];
  scanMarkup(xml, 'xml', {
    open(name, { r, t }) {
      // Phonetic guides (`rPh`) are not part of the text.
      if (inside !== 'rPh') inside = localName(name);
      if (inside === 'row') [row, column] = [r ? Number(r) - 1 : row + 1, -1];
      if (inside !== element) return;
      column = r
        ? [...r.replace(/\d+/, '')].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1
        : column + 1;
      cells.push({ row, column, type: t, text: '' });
    },
    close(name) {
      if (inside !== 'rPh' || localName(name) === 'rPh') inside = '';
    },
    text(text) {
      const cell = cells.at(-1);
      // A link made by formula shows other text than its address.
      if (cell && inside === 'f' && text.startsWith('HYPERLINK(')) [cell.type, inside] = ['link', 'link'];
      if (cell?.type === 'link') cell.text += inside === 'link' ? (cell.text ? text : `=${text}`) : '';
      else if (cell && (inside === 'v' || inside === 't')) cell.text += text;
    },
  });
  return cells;
}
