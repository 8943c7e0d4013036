import { type LineEdit, linesOf } from './finding.ts';
import type { OddLine } from './odd-lines.ts';
import type { FileSubject } from './subjects.ts';

export const opensGroup = ({ fixed }: OddLine): boolean => /^\s*user-agent/i.test(fixed);

/** The odd lines with one cause, as the parts of a finding. Null if there are none. */
export function oddLinesWith(
  { oddLines }: FileSubject,
  cause: OddLine['cause'],
): { first: OddLine; lines: number[]; edits: LineEdit[]; consequence: string } | null {
  const found = oddLines.filter((line) => line.cause === cause);
  const [first] = found;
  if (!first) return null;
  const skips = first.forgiven
    ? 'Google reads it anyway, but stricter crawlers skip the line'
    : 'Crawlers skip the line';
  return {
    first,
    lines: linesOf(found),
    edits: found.filter(({ certain }) => certain).map(({ line, fixed }) => ({ line, lines: [fixed] })),
    consequence: opensGroup(first) ? `${skips}, and add the rules below it to the group above` : skips,
  };
}

/** Swaps the value of a `key: value` line, and keeps its spacing and comment. */
export function withValue(text: string, value: string, replacement: string): string {
  const at = text.indexOf(value, text.indexOf(':') + 1);
  return text.slice(0, at) + replacement + text.slice(at + value.length);
}

export const unquoted = (value: string): string => /^["'`“”„‘’«](.+)["'`“”‘’»]$/.exec(value)?.[1] ?? value;

export function applyEdits(text: string, edits: readonly LineEdit[]): string {
  const replacements = new Map(edits.map(({ line, lines }) => [line, lines]));
  return text
    .split('\n')
    .flatMap((line, index) => replacements.get(index + 1) ?? line)
    .join('\n');
}
