import { splitLines } from '../../base/text/encoding.ts';

/** One line of a file. Together a file's lines hold every character of it. */
export interface Line {
  /** In the file as it was read, counted from 1. */
  readonly number: number;
  readonly text: string;
  /** Empty for the last line. */
  readonly end: string;
}

export function linesWithEnds(text: string): Line[] {
  const ends = text.match(/\r\n|\r|\n/g) ?? [];
  return splitLines(text).map((line, index) => ({ number: index + 1, text: line, end: ends[index] ?? '' }));
}

export const joinLines = (lines: readonly Line[]): string =>
  lines.map(({ text, end }) => text + end).join('');
