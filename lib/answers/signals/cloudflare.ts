import { splitLines } from '../../base/text/encoding.ts';
import type { Robots } from '../../engine/robots/parse.ts';

export interface LineRange {
  from: number;
  to: number;
}

/** The lines that Cloudflare puts in front of a site's own file. */
export function managedBlock({ source: { text } }: Robots): LineRange | null {
  const begin = text.search(/# ?BEGIN Cloudflare (?:Managed content|Bot Preference Sync)/i);
  if (begin < 0) return null;
  const length = text.slice(begin).search(/# ?END Cloudflare (?:Managed content|Bot Preference Sync)/i);
  const lineAt = (offset: number): number => splitLines(text.slice(0, offset)).length;
  return { from: lineAt(begin), to: lineAt(length < 0 ? text.trimEnd().length : begin + length) };
}

export const isWithin = (range: LineRange | null, line: number): boolean =>
  range !== null && line >= range.from && line <= range.to;
