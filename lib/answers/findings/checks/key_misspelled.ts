import { quote } from '../../../base/text/phrases.ts';
import type { Check } from '../finding.ts';
import { oddLinesWith } from '../fixes.ts';
import type { FileSubject } from '../subjects.ts';

const keyOf = (line: string): string => quote((line.split(':', 1)[0] as string).trim());

export const keyMisspelled: Check<FileSubject> = {
  id: 'key_misspelled',
  severity: 'medium',
  run(subject) {
    const found = oddLinesWith(subject, 'misspelled');
    if (!found) return null;
    const { first, lines, edits, consequence } = found;
    return {
      title: `${keyOf(first.text)} is not a robots.txt key`,
      effect: `${consequence}.`,
      fix:
        first.fixed === first.text
          ? 'Spell the key out exactly, or remove the line.'
          : `Write ${keyOf(first.fixed)} if that is what you mean.`,
      lines,
      edits,
    };
  },
};
