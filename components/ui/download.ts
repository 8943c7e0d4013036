import { csvPieces } from '../../lib/base/text/csv.ts';

export function download(name: string, parts: BlobPart[], type: string): void {
  const url = URL.createObjectURL(new Blob(parts, { type }));
  Object.assign(document.createElement('a'), { href: url, download: name }).click();
  // The browser may first ask where to save it.
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

/** The byte-order mark tells Excel that this is UTF-8. */
export const downloadCsv = (name: string, rows: Parameters<typeof csvPieces>[0]): void =>
  download(name, ['\ufeff', ...Array.from(csvPieces(rows), (piece) => new Blob([piece]))], 'text/csv');
