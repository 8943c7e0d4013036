import { splitLines } from '../../base/text/encoding.ts';
import type { Robots } from '../../engine/robots/parse.ts';

export interface LineRange {
  from: number;
  to: number;
}

const mark = (word: string): string => `# ?${word} Cloudflare (?:Managed content|Bot Preference Sync)`;
const [BEGIN, END] = [new RegExp(mark('BEGIN'), 'i'), new RegExp(mark('END'), 'i')];

/** The lines that Cloudflare puts in front of a site's own file. */
export function managedBlock({ source: { text } }: Robots): LineRange | null {
  const begin = text.search(BEGIN);
  if (begin < 0) return null;
  const length = text.slice(begin).search(END);
  const lineAt = (offset: number): number => splitLines(text.slice(0, offset)).length;
  return { from: lineAt(begin), to: lineAt(length < 0 ? text.trimEnd().length : begin + length) };
}

export const isWithin = (range: LineRange | null, line: number): boolean =>
  range !== null && line >= range.from && line <= range.to;

/** The site's own file. Published with Cloudflare's lines, it would keep them after they are switched off. */
export function withoutManagedLines(text: string): string {
  const [begin, end] = [text.search(BEGIN), text.search(END)];
  if (begin < 0 || end < begin) return text;
  const above = text.slice(0, begin);
  // Its notice stands above its block.
  return (/^\s*[^#\s]/m.test(above) ? above : '') + text.slice(end).replace(/^.*\s*/, '');
}
