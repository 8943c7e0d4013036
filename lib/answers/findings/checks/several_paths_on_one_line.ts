import { quote } from '../../../base/text/phrases.ts';
import { spellKey } from '../../../engine/robots/directives.ts';
import { type Check, linesOf } from '../finding.ts';
import { withValue } from '../fixes.ts';
import type { FileSubject } from '../subjects.ts';

// A comma can be part of a path, as in "/a,/b". With a space, or between two directories, it is a list.
const BETWEEN_PATHS = /(?:[,;|]?[ \t]+|(?<=[/$])[,;|])(?=[/*][^\s,;|])/;

export const severalPathsOnOneLine: Check<FileSubject> = {
  id: 'several_paths_on_one_line',
  severity: 'medium',
  run({ rules, textOf }) {
    const found = rules
      .map((rule) => ({
        ...rule,
        paths: rule.value
          .slice(0, 16_384)
          .replace(/[ \t]+/g, ' ')
          .replace(/ (?=[,;|])/g, '')
          .split(BETWEEN_PATHS),
      }))
      .filter(({ paths }) => paths.length > 1 && /^[/*]/.test(paths[0] as string));
    if (!found[0]) return null;
    return {
      title: 'Several paths share one rule',
      effect: `Crawlers read ${quote(found[0].value)} as one path, so the rule matches none of them.`,
      fix: 'Give each path its own line.',
      lines: linesOf(found),
      // "/ admin/" or "/* /a" may be one mistyped path, and splitting it would close the whole site.
      edits: found
        .filter(({ paths, value }) => value.length <= 16_384 && paths.every((path) => /[^/*]/.test(path)))
        .map(({ line, key, value, paths }) => ({
          line,
          lines: paths.map((path, index) =>
            index === 0 ? withValue(textOf(line), value, path) : `${spellKey(key)}: ${path}`,
          ),
        })),
    };
  },
};
