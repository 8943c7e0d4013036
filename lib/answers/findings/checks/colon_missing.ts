import { quote } from '../../../base/text/phrases.ts';
import type { Check } from '../finding.ts';
import { oddLinesWith } from '../fixes.ts';
import type { FileSubject } from '../subjects.ts';

export const colonMissing: Check<FileSubject> = {
  id: 'colon_missing',
  severity: 'medium',
  run(subject) {
    const found = oddLinesWith(subject, 'colon');
    if (!found) return null;
    const { first, lines, edits, consequence } = found;
    const title = first.text.includes('：')
      ? 'A full-width colon is used instead of a plain one'
      : 'A colon is missing';
    return { title, effect: `${consequence}.`, fix: `Write ${quote(first.fixed.trim())}.`, lines, edits };
  },
};
