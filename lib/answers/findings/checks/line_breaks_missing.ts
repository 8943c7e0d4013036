import { quote } from '../../../base/text/phrases.ts';
import { type Check, linesOf } from '../finding.ts';
import { ESCAPED_BREAK } from '../joined-lines.ts';
import type { FileSubject } from '../subjects.ts';

export const lineBreaksMissing: Check<FileSubject> = {
  id: 'line_breaks_missing',
  severity: 'high',
  run({ joinedLines, textOf }) {
    const [first] = joinedLines;
    if (!first) return null;
    const written = textOf(first.line).match(ESCAPED_BREAK)?.[0];
    return {
      title: written
        ? `${quote(written)} is written in place of line breaks`
        : 'Several directives are on one line',
      effect: `Crawlers read line ${first.line} as a single directive or comment, so the rules in it do not work.`,
      fix: 'Put each directive on its own line.',
      lines: linesOf(joinedLines),
      edits: joinedLines,
    };
  },
};
