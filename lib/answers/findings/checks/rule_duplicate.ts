import { count, quote } from '../../../base/text/phrases.ts';
import { type Check, linesOf } from '../finding.ts';
import { opensGroup } from '../fixes.ts';
import type { FileSubject } from '../subjects.ts';

export const ruleDuplicate: Check<FileSubject> = {
  id: 'rule_duplicate',
  severity: 'info',
  run({ groups, textOf, oddLines }) {
    // Below a broken User-agent line a rule only looks like a repeat, and must not be removed.
    if (oddLines.some((line) => opensGroup(line) && !line.forgiven)) return null;
    const repeats = groups.all.flatMap(({ rules }) => {
      const seen = new Set<string>();
      return rules.filter(
        ({ key, value, form }) => form === 'exact' && seen.size === seen.add(key + value).size,
      );
    });
    if (!repeats[0]) return null;
    return {
      title: `${count(repeats.length, 'rule repeats', 'rules repeat')} an earlier one`,
      effect: `The group already has a rule for ${quote(repeats[0].value)}. The repeat changes nothing, but is easy to miss when the first is edited.`,
      fix: 'Remove the repeat.',
      lines: linesOf(repeats),
      edits: repeats
        .filter(({ line }) => !textOf(line).includes('#'))
        .map(({ line }) => ({ line, lines: [] })),
    };
  },
};
