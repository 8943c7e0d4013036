import { quote } from '../../../base/text/phrases.ts';
import type { Check } from '../finding.ts';
import { oddLinesWith } from '../fixes.ts';
import type { FileSubject } from '../subjects.ts';

export const lineIgnored: Check<FileSubject> = {
  id: 'line_ignored',
  severity: 'info',
  run(subject) {
    const found = subject.robots.directives.length > 0 && oddLinesWith(subject, 'unknown');
    if (!found) return null;
    return {
      title: 'Crawlers ignore some lines',
      effect: `No crawler that we know reads ${quote(found.first.text.trim())}. It is skipped, and does not affect other lines.`,
      fix: 'If it is a comment, start it with “#”. If it is a path, put “Disallow:” or “Allow:” before it.',
      lines: found.lines,
    };
  },
};
