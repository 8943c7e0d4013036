import { visible } from './visible.ts';

/** Text that Markdown shows as it is, in a paragraph or a table cell. */
export const escapeMarkdown = (text: string): string => visible(text).replace(/[\\`*_[\]<>|&~#!$]/g, '\\$&');

export const markdownRow = (cells: readonly string[]): string =>
  `| ${cells.map(escapeMarkdown).join(' | ')} |`;

export const markdownHead = (titles: readonly string[]): string =>
  `${markdownRow(titles)}\n|${' --- |'.repeat(titles.length)}`;

export const markdownTable = (titles: readonly string[], rows: readonly (readonly string[])[]): string =>
  [markdownHead(titles), ...rows.map(markdownRow)].join('\n');
