import { localName, scanXml } from '../../base/text/markup.ts';
import { hasWebScheme } from '../../base/url/parse.ts';
import { type Archive, DAMAGED, type Sheet } from './archive.ts';
import { linkInFormula, type Place, placeOf } from './formula.ts';

const LAST_COLUMN = 16_384;
const LAST_ROW = 1_048_576;
/** Columns up to here keep their number. Of those after it, only the ones that hold something count. */
const NUMBERED_COLUMNS = 64;
const MOST_COLUMNS = 256;
const NO_CELLS: string[] = [];

type Attributes = Record<string, string | undefined>;

export const isWorkbook = ({ names }: Archive): boolean => names.includes('xl/workbook.xml');

/** The sheets of an .xlsx file that its owner sees, in their order. */
export function sheetsOf({ text }: Archive): Sheet[] {
  const targetsBeside = (path: string): Map<string | undefined, string> =>
    new Map(
      attributesOf(text(path.replace(/[^/]*$/, '_rels/$&.rels')), 'Relationship').map(
        ({ Id, Target = '' }) => [Id, Target],
      ),
    );
  const files = targetsBeside('xl/workbook.xml');
  const strings = readCells(text('xl/sharedStrings.xml'), 'si').cells.map((cell) => cell.text);
  const shown = attributesOf(text('xl/workbook.xml'), 'sheet').filter(
    ({ state = 'visible' }) => state === 'visible',
  );
  if (shown.length === 0) throw new Error(DAMAGED);

  return shown.map((sheet) => {
    const target = files.get(relationOf(sheet)) ?? '';
    const path = target[0] === '/' ? target.slice(1) : `xl/${target}`;
    const { cells, links } = readCells(text(path), 'c');
    for (const cell of cells) {
      if (cell.row >= LAST_ROW || cell.column >= LAST_COLUMN) throw new Error(DAMAGED);
      cell.text = unescaped(cell.type === 's' ? (strings[Number(cell.text)] ?? '') : cell.text);
    }
    const targets = links.length > 0 ? targetsBeside(path) : new Map();
    return { name: sheet.name ?? '', rows: rowsOf(withLinks(cells, links, targets)) };
  });
}

const relationOf = (attributes: Attributes): string | undefined =>
  Object.entries(attributes).find(([name]) => name.endsWith(':id'))?.[1];

const unescaped = (text: string): string =>
  text.replace(/_x([\da-f]{4})_/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));

const keyOf = ({ row, column }: Place): number => row * LAST_COLUMN + column;

/** A cell that shows a title stands for the URL that it links to. One that shows a URL stands for that. */
function withLinks(
  cells: SheetCell[],
  links: Attributes[],
  targets: Map<string | undefined, string>,
): SheetCell[] {
  if (links.length === 0 && !cells.some(({ formula }) => formula)) return cells;
  const byPlace = new Map(cells.map((cell) => [keyOf(cell), cell]));
  const inserted = new Map(
    links.map((link) => [keyOf(placeOf(link.ref ?? '')), targets.get(relationOf(link))]),
  );
  return cells.map((cell) => {
    const { text, type, formula } = cell;
    if (hasWebScheme(text.trim())) return cell;
    const isNumber = (type ?? 'n') === 'n' && text !== '';
    const link = formula
      ? linkInFormula(formula.text, cell.row - formula.row, (place) => byPlace.get(keyOf(place))?.text ?? '')
      : !isNumber && inserted.get(keyOf(cell));
    return link && hasWebScheme(link) ? { ...cell, text: link } : cell;
  });
}

function rowsOf(all: SheetCell[]): string[][] {
  const cells = all.filter(({ text }) => text !== '');
  const far = [...new Set(cells.map(({ column }) => column))].filter((column) => column >= NUMBERED_COLUMNS);
  const places = new Map(
    far.sort((a, b) => a - b).map((column, index) => [column, NUMBERED_COLUMNS + index]),
  );
  const rows: string[][] = [];
  for (const { row, column, text } of cells) {
    const place = places.get(column) ?? column;
    if (place >= MOST_COLUMNS) continue;
    rows[row] ??= [];
    rows[row][place] = text;
  }
  return Array.from(rows, (row) => (row ? Array.from(row, (cell = '') => cell) : NO_CELLS));
}

function attributesOf(xml: string, element: string): Attributes[] {
  const found: Attributes[] = [];
  scanXml(xml, {
    open: (name, attributes) => localName(name) === element && found.push(attributes),
    close() {},
    text() {},
  });
  return found;
}

interface SheetCell extends Place {
  type?: string;
  /** For a formula, its cached value. */
  text: string;
  /** Cells that were filled down share one, which is written for the first of them. */
  formula?: { text: string; row: number };
}

/** A cell (`c`) and a shared string (`si`) both keep their text in `v` or `t` elements. */
function readCells(xml: string, element: 'c' | 'si'): { cells: SheetCell[]; links: Attributes[] } {
  const [cells, links] = [[] as SheetCell[], [] as Attributes[]];
  const shared = new Map<string, SheetCell['formula']>();
  let [row, column, inside] = [-1, -1, ''];
  scanXml(xml, {
    open(name, attributes) {
      const { r, t, si } = attributes;
      // Phonetic guides (`rPh`) are not part of the text.
      if (inside !== 'rPh') inside = localName(name);
      if (inside === 'hyperlink') links.push(attributes);
      if (inside === 'row') [row, column] = [r ? Number(r) - 1 : row + 1, -1];
      const cell = cells.at(-1);
      if (inside === 'f' && cell) {
        cell.formula = (si && shared.get(si)) || { text: '', row };
        if (si) shared.set(si, cell.formula);
      }
      if (inside !== element) return;
      column = r ? placeOf(r).column : column + 1;
      cells.push({ row, column, type: t, text: '' });
    },
    close(name) {
      if (inside !== 'rPh' || localName(name) === 'rPh') inside = '';
    },
    text(text) {
      const cell = cells.at(-1);
      if (cell?.formula?.row === row && inside === 'f') cell.formula.text += text;
      else if (cell && (inside === 'v' || inside === 't')) cell.text += text;
    },
  });
  return { cells, links };
}
