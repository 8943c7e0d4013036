// CSV libraries let a stray quote swallow the rows up to the next one. Exports are full of those
// (`"Best" shoes`, `12" pizza`), so here a cell is quoted only if it is well formed and hides no row.

const MOST_LINES_IN_A_CELL = 200;

const QUOTED = /"([^"]*(?:""[^"]*)*)"/y;

/** The cells of one row. `isOpen` tells of a quote that the text does not close. */
function splitRow(text: string, separator: string): { cells: string[]; isOpen: boolean; isStray: boolean } {
  const row = { cells: [] as string[], isOpen: false, isStray: false };
  if (!text.includes('"')) return { ...row, cells: text.split(separator) };
  for (let at = 0; at <= text.length; ) {
    const start = text[at] === ' ' && text[at + 1] === '"' ? at + 1 : at;
    QUOTED.lastIndex = start;
    const quoted = QUOTED.exec(text)?.[1];
    const isQuoted = quoted !== undefined && (text[QUOTED.lastIndex] ?? separator) === separator;
    const next = text.indexOf(separator, isQuoted ? QUOTED.lastIndex : at);
    const end = next < 0 ? text.length : next;
    const cell = isQuoted ? quoted.replaceAll('""', '"') : text.slice(at, end);
    row.cells.push(cell);
    row.isOpen ||=
      !isQuoted && text[start] === '"' && (quoted === undefined || text[QUOTED.lastIndex] === '"');
    row.isStray ||= !isQuoted && cell.includes('\n');
    at = end + 1;
  }
  return row;
}

/**
 * Cuts lines into rows, and says how many lines they took. Unless `isLast`, it stops at a quoted
 * cell that later lines may close. `isRow` tells whether a line is a row by itself.
 */
export function splitRows(
  lines: readonly string[],
  separator: string | null,
  isLast: boolean,
  isRow: (cells: string[]) => boolean,
): { rows: string[][]; used: number } {
  if (separator === null) return { rows: lines.map((line) => [line]), used: lines.length };
  const rows: string[][] = [];
  for (let at = 0; at < lines.length; at++) {
    let text = lines[at] as string;
    const alone = splitRow(text, separator);
    let { cells } = alone;
    for (let end = at + 1, { isOpen } = alone; isOpen && end - at < MOST_LINES_IN_A_CELL; end++) {
      const next = lines[end];
      if (next === undefined && !isLast) return { rows, used: at };
      if (next === undefined || isRow(splitRow(next, separator).cells)) break;
      text += `\n${next}`;
      if (!next.includes('"')) continue;
      const joined = splitRow(text, separator);
      ({ isOpen } = joined);
      if (!isOpen && !joined.isStray) [cells, at] = [joined.cells, end];
    }
    rows.push(cells);
  }
  return { rows, used: lines.length };
}
