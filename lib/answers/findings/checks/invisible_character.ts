import { clip } from '../../../base/text/phrases.ts';
import { visible } from '../../../base/text/visible.ts';
import type { Check } from '../finding.ts';
import { oddLinesWith } from '../fixes.ts';
import type { FileSubject } from '../subjects.ts';

export const invisibleCharacter: Check<FileSubject> = {
  id: 'invisible_character',
  severity: 'high',
  run(subject) {
    const found = oddLinesWith(subject, 'invisible');
    if (!found) return null;
    const { first, lines, edits } = found;
    return {
      title: 'An invisible character breaks a line',
      effect: `Line ${first.line} looks right, but crawlers read “${visible(clip(first.text))}”, which is another key, name or path.`,
      fix: 'Retype the line. Such characters come from text pasted out of a document or a web page.',
      lines,
      edits,
    };
  },
};
