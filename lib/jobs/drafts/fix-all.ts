import type { Finding } from '../../answers/findings/finding.ts';
import { applyEdits } from '../../answers/findings/fixes.ts';

const MOST_ROUNDS = 50;

/** Makes the editor's fixes, one finding at a time, since each may move lines or show another. */
export function fixAll(
  text: string,
  findIn: (text: string) => Finding[],
): { text: string; fixed: Finding[] } {
  const result = { text, fixed: [] as Finding[] };
  while (result.fixed.length < MOST_ROUNDS) {
    const next = findIn(result.text).find(
      ({ edits }) => edits.length > 0 && applyEdits(result.text, edits) !== result.text,
    );
    if (!next) break;
    result.fixed.push(next);
    result.text = applyEdits(result.text, next.edits);
  }
  return result;
}
