import { clip } from '../../../base/text/phrases.ts';
import { isRule } from '../../../engine/robots/directives.ts';
import { type Check, linesOf } from '../finding.ts';
import { unquoted, withValue } from '../fixes.ts';
import type { FileSubject } from '../subjects.ts';

export const valueInQuotes: Check<FileSubject> = {
  id: 'value_in_quotes',
  severity: 'medium',
  run({ groups, textOf }) {
    const found = groups.directives.filter(
      (each) => (isRule(each) || each.key === 'user-agent') && unquoted(each.value) !== each.value,
    );
    if (!found[0]) return null;
    const { key, value } = found[0];
    return {
      title: 'A value is in quotation marks',
      effect: `The marks count as part of the value, so ${clip(value)} matches no ${key === 'user-agent' ? 'crawler, and its rules apply to none' : 'URL'}.`,
      fix: 'Remove the quotation marks.',
      lines: linesOf(found),
      edits: found.map(({ line, value }) => ({
        line,
        lines: [withValue(textOf(line), value, unquoted(value))],
      })),
    };
  },
};
