import type { LayoutChoice } from './layout.ts';

const MOST_COLUMNS = 12;

/** Whether a column counts something, so that its values add up. A position or a rate does not. */
export const isCount = (header: string): boolean =>
  /click|klick|clic|impression|inlinks|backlinks|session|sitzung|view|aufruf|visit|user|traffic|request|hits/i.test(
    header,
  ) && !/%|rate|ctr|per |avg|average|\//i.test(header);

/** A count has no fraction, so "1,400", "1.400" and "1 400" are the same. Otherwise a lone comma is a decimal one. */
export function readNumber(cell: string, header: string): number | null {
  const text = cell.trim().replace(/%$/, '');
  const isGrouped = isCount(header) && /^\d{1,3}(?:[,.'’\s]\d{3})+(?:[.,]0{1,2})?$/.test(text);
  const plain = isGrouped
    ? text.replace(/[.,]0{1,2}$/, '').replace(/\D/g, '')
    : text.replace(/^(-?\d+),(\d{1,2}|\d{4,})$/, '$1.$2').replace(/(?<=\d),(?=\d{3}\b)/g, '');
  return /^-?\d+(?:\.\d+)?(?:e[+-]?\d+)?$/i.test(plain) ? Number(plain) : null;
}

/** The columns that hold numbers in the first rows, counts first. */
export function numericColumns({
  header,
  column,
  preview,
  separator,
}: LayoutChoice): [name: string, index: number][] {
  const named = (separator === null ? [] : (header ?? [])).map((name, index): [string, number] => [
    name.trim(),
    index,
  ]);
  return named
    .filter(
      ([name, index]) =>
        name &&
        index !== column &&
        (isCount(name) || preview.some((cells) => readNumber(cells[index] ?? '', name) !== null)),
    )
    .sort(([a], [b]) => Number(isCount(b)) - Number(isCount(a)))
    .slice(0, MOST_COLUMNS);
}
