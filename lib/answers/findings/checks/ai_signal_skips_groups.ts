import { listOf, quote } from '../../../base/text/phrases.ts';
import { spellKey } from '../../../engine/robots/directives.ts';
import type { Check } from '../finding.ts';
import type { FileSubject } from '../subjects.ts';

export const aiSignalSkipsGroups: Check<FileSubject> = {
  id: 'ai_signal_skips_groups',
  severity: 'medium',
  run({ signals: { skipped } }) {
    if (!skipped[0]) return null;
    const { directive, tokens } = skipped[0];
    return {
      severity: skipped.some((each) => /=\s*no?\b/i.test(each.directive.value)) ? 'medium' : 'low',
      title: `The ${spellKey(directive.key)} under * does not reach ${listOf(tokens, 3)}`,
      effect: `A crawler with a group of its own ignores the * group. So ${tokens[0]} may fetch pages, and is never told ${quote(directive.value)}.`,
      fix: 'Repeat the line in each of those groups.',
      lines: skipped.map((each) => each.directive.line),
    };
  },
};
