import type { LayoutChoice } from './layout.ts';

const MOST_COLUMNS = 12;

/** What columns count, the best measure of a page's worth first: clicks, visits, views, requests, and so on. */
const COUNTS = [
  /cl[ií][cq]|klik|klick|kattint|tıklama|tiklama|клик|кліки|κλικ|クリック|点击|點擊|클릭|نقر|קליק|क्लिक|คลิก|lượt nhấp|napsaut/i,
  /session|sessi[eo]|sess[õã]|sesi[oóu]|sesj[ae]|sitzung|oturum|сеанс|セッション|会话|工作階段|세션|traffic|trafi[ck]|tr[áa]fico|tráfego|трафик|visit|besuch/i,
  /views?\b|aufruf|\bvues\b|vistas|visualiz|weergave|просмотр|浏览|조회|user|nutzer|utilisateur|usuario|ユーザー/i,
  /request|\bhits\b/i,
  /impress|impresion|vertoning|wyświetl|gösterim|показ|表示回数|展示|曝光|노출/i,
  /inlinks|backlinks/i,
];
const NOT_A_SUM =
  /%|\brate\b|rate$|ctr|\bper |\bpro |\bpar |taux|tasa|taxa|率|율|avg|average|\/|value|cost|change|difference|duration|time|depth|dauer/i;

/** Lower for a better measure of a page's worth. -1 for a column whose values do not add up, such as a position or a rate. */
const countRank = (header: string): number =>
  NOT_A_SUM.test(header) ? -1 : COUNTS.findIndex((each) => each.test(header));

export const isCount = (header: string): boolean => countRank(header) >= 0;

/** The better measure first. Of two periods, the current one. */
export const byWorth = (a: string, b: string): number => {
  const rank = (header: string): number =>
    (isCount(header) ? 2 * countRank(header) : 99) +
    Number(/previous|vorherig|précédent|anterior/i.test(header));
  return rank(a) - rank(b);
};

/** A count has no fraction, so "1,400", "1.400" and "1 400" are the same. Otherwise a lone comma is a decimal one. */
export function readNumber(cell: string, header: string): number | null {
  const text = cell.normalize('NFKC').trim().replace(/%$/, '');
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
    .sort(([a], [b]) => byWorth(a, b))
    .slice(0, MOST_COLUMNS);
}
