import { isGarbled } from '../../../engine/robots/parse.ts';
import { type Check, linesOf } from '../finding.ts';
import type { FileSubject } from '../subjects.ts';

export const robotsInvalidBytes: Check<FileSubject> = {
  id: 'robots_invalid_bytes',
  severity: 'medium',
  run({ robots }) {
    if (robots.unreadable !== 'invalid_encoding') return null;
    return {
      title: 'Some rules are not valid UTF-8',
      effect:
        'The file is in an older encoding. Its accented letters are compared as raw bytes, so these rules miss URLs in UTF-8.',
      fix: 'Save the file as UTF-8.',
      lines: linesOf(robots.directives.filter(isGarbled)),
    };
  },
};
