import { quote } from '../../../base/text/phrases.ts';
import { hasWebScheme } from '../../../base/url/parse.ts';
import { canMatch } from '../../../engine/analysis/globs.ts';
import { isGarbled } from '../../../engine/robots/parse.ts';
import { type Check, linesOf } from '../finding.ts';
import { unquoted, withValue } from '../fixes.ts';
import type { FileSubject } from '../subjects.ts';

export const patternWithoutSlash: Check<FileSubject> = {
  id: 'pattern_without_slash',
  severity: 'medium',
  run({ rules, textOf, oddLines }) {
    const reported = new Set(linesOf([...oddLines, ...rules.filter(isGarbled)]));
    const found = rules.filter(
      ({ value, line }) =>
        !canMatch(value) && !hasWebScheme(value) && unquoted(value) === value && !reported.has(line),
    );
    if (!found[0]) return null;
    return {
      title: 'A rule does not start with “/”',
      effect: `Every path starts with “/”, so ${quote(found[0].value)} matches nothing.`,
      fix: 'Put “/” in front to match at the root, or “/*” to match anywhere.',
      lines: linesOf(found),
      // ".pdf" or "?sort=" could need either; a directory needs the slash.
      edits: found
        .filter(({ value }) => /^[\w-]+\//.test(value))
        .map(({ line, value }) => ({ line, lines: [withValue(textOf(line), value, `/${value}`)] })),
    };
  },
};
