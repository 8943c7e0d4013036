import { diffArrays } from 'diff';
import { decodeText, detectUtf16, encodeText, splitLines } from '../../base/text/encoding.ts';

export const LARGEST_DRAFT = 4 * 1024 * 1024;

const BOM = '\ufeff';
const DIFF_TIME_LIMIT_MS = 500;

/** A file in an editor, which knows only `\n` and no byte-order mark. */
export interface Draft {
  text: string;
  /** The file as it was opened, from which untouched lines get their line ends back. */
  opened: string;
}

/** UTF-16 is decoded, and so will be saved as UTF-8, the only encoding that crawlers read. */
export function openDraft(bytes: Uint8Array): Draft {
  const utf16 = detectUtf16(bytes);
  const opened = utf16 ? new TextDecoder(utf16).decode(bytes) : decodeText(bytes);
  return { opened, text: linesOf(opened).join('\n') };
}

const linesOf = (opened: string): string[] => splitLines(opened.startsWith(BOM) ? opened.slice(1) : opened);

export function draftBytes({ text, opened }: Draft): Uint8Array<ArrayBuffer> {
  const ends: string[] = opened.match(/\r\n|\r|\n/g) ?? [];
  const [usual = '\n'] = ends;
  const lines = text.split('\n');
  const kept = ends.every((end) => end === usual) ? [] : endsOfUntouched(linesOf(opened), lines, ends);
  const body = lines
    .map((line, index) => (index === lines.length - 1 ? line : line + (kept[index] ?? usual)))
    .join('');
  return encodeText(opened.startsWith(BOM) ? BOM + body : body);
}

/** For each line of `after`, its end in `before`, if it is there. */
function endsOfUntouched(before: string[], after: string[], ends: string[]): (string | undefined)[] {
  const changes = diffArrays(before, after, { timeout: DIFF_TIME_LIMIT_MS });
  if (!changes) {
    const endByText = new Map(before.map((line, index) => [line, ends[index]]));
    return after.map((line) => endByText.get(line));
  }
  let at = 0;
  return changes.flatMap(({ added, removed, value }) => {
    if (added) return value.map(() => undefined);
    at += value.length;
    return removed ? [] : value.map((_, index) => ends[at - value.length + index]);
  });
}
