import type { Check } from '../finding.ts';
import type { ServingSubject } from '../subjects.ts';

export const robotsUtf16: Check<ServingSubject> = {
  id: 'robots_utf16',
  severity: 'high',
  run({ robots }) {
    if (!robots || robots.source.utf16Text === null) return null;
    return {
      title: 'robots.txt is saved as UTF-16',
      effect:
        'It looks right in an editor, but crawlers read UTF-8 and find no rule in it. They may fetch every page.',
      fix: 'Save the file as UTF-8.',
    };
  },
};
