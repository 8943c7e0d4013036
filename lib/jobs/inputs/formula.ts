export interface Place {
  row: number;
  column: number;
}

/** Of a reference such as `B2`, counted from 0. */
export function placeOf(reference: string): Place {
  const [, letters = '', digits = ''] = /^\$?([A-Z]*)\$?(\d*)/.exec(reference) ?? [];
  return {
    row: Number(digits) - 1,
    column: [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1,
  };
}

const TOKEN =
  /\s*(?:"((?:[^"]|"")*)"|(\$?[A-Z]{1,3}(\$?)\d+)(?![\w(!:])|((?:_xlfn\.)?CONCAT(?:ENATE)?\()|([&,)]))/y;

/**
 * Where a HYPERLINK formula leads, if it only joins texts and cells. A workbook caches the label alone.
 * `rowsDown` is how far the formula has been filled down.
 */
export function linkInFormula(
  formula: string,
  rowsDown: number,
  textAt: (place: Place) => string,
): string | null {
  const start = /^\s*=?HYPERLINK\(/i.exec(formula);
  if (!start) return null;
  let [link, depth] = ['', 0];
  TOKEN.lastIndex = start[0].length;
  for (let token = TOKEN.exec(formula); token; token = TOKEN.exec(formula)) {
    const [, text, reference, isFixed, call, mark] = token;
    if (depth === 0 && (mark === ',' || mark === ')')) return link;
    depth += call ? 1 : mark === ')' ? -1 : 0;
    const place = reference ? placeOf(reference) : null;
    link += place
      ? textAt({ ...place, row: place.row + (isFixed ? 0 : rowsDown) })
      : (text?.replaceAll('""', '"') ?? '');
  }
  return null;
}
