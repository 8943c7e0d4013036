import { diffArrays } from 'diff';
import { sameBytes } from '../../base/text/bytes.ts';
import { draftBytes, openDraft } from './draft.ts';

const TIME_LIMIT_MS = 3000;

/** What a text does to each line of `base`: the lines that it puts before it, and whether it keeps it. */
function editsOf(base: string[], text: string): { inserted: string[][]; isKept: boolean[] } {
  const parts = diffArrays(base, text.split('\n'), { timeout: TIME_LIMIT_MS });
  if (!parts) throw new Error('The draft and the live file have too little in common to be merged.');
  const edits = { inserted: [] as string[][], isKept: [] as boolean[] };
  for (const { added, removed, value } of parts) {
    if (added) edits.inserted[edits.isKept.length] = value;
    else edits.isKept = edits.isKept.concat(value.map(() => !removed));
  }
  return edits;
}

/** The draft with what the live file has gained and lost since it was started. Where both add lines, the live ones come first. */
export function rebaseDraft(startedFrom: Uint8Array, live: Uint8Array, draft: Uint8Array): Uint8Array {
  if (sameBytes(startedFrom, live)) return draft;
  const base = openDraft(startedFrom).text.split('\n');
  const opened = openDraft(draft);
  // A final line break is no line, and must not keep two appended parts in the wrong order.
  const trim = (text: string): string => text.replace(/\n$/, '');
  if (base.at(-1) === '') base.pop();
  const [theirs, ours] = [editsOf(base, trim(openDraft(live).text)), editsOf(base, trim(opened.text))];
  const lines = [...base, null].flatMap((line, at) => {
    const [first = [], second = []] = [theirs.inserted[at], ours.inserted[at]];
    return [
      ...first,
      ...(first.join('\n') === second.join('\n') ? [] : second),
      ...(line !== null && theirs.isKept[at] && ours.isKept[at] ? [line] : []),
    ];
  });
  return draftBytes({ ...opened, text: `${lines.join('\n')}\n` });
}
