import { quote } from '../../../base/text/phrases.ts';
import { hasWebScheme } from '../../../base/url/parse.ts';
import { type Check, linesOf } from '../finding.ts';
import { withValue } from '../fixes.ts';
import type { FileSubject } from '../subjects.ts';

const pathIn = (url: string): string => url.replace(/^https?:\/\/[^/]*/i, '');

export const patternIsUrl: Check<FileSubject> = {
  id: 'pattern_is_url',
  severity: 'medium',
  run({ rules, textOf }) {
    const found = rules.filter(({ value }) => hasWebScheme(value));
    if (!found[0]) return null;
    return {
      title: 'A rule holds a full URL',
      effect: `Rules are matched against the path alone, so ${quote(found[0].value)} matches nothing.`,
      fix: 'Leave out the scheme and host. Another host needs the rule in its own robots.txt.',
      lines: linesOf(found),
      // Cutting a bare host down to "/" would close the whole site at a click.
      edits: found
        .filter(({ value }) => /[^/*]/.test(pathIn(value)))
        .map(({ line, value }) => ({ line, lines: [withValue(textOf(line), value, pathIn(value))] })),
    };
  },
};
