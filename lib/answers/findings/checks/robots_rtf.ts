import type { Check } from '../finding.ts';
import type { ServingSubject } from '../subjects.ts';

export const robotsRtf: Check<ServingSubject> = {
  id: 'robots_rtf',
  severity: 'high',
  run({ robots }) {
    if (!robots?.isRtf) return null;
    return {
      title: 'robots.txt is saved as rich text (RTF)',
      effect:
        'It looks right in TextEdit or WordPad, but crawlers see formatting codes on every line, so its rules do not work.',
      fix: 'Save it as plain text. In TextEdit, choose Format, then Make Plain Text.',
      lines: [1],
    };
  },
};
