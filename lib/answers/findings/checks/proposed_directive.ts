import { quote } from '../../../base/text/phrases.ts';
import { type Check, linesOf } from '../finding.ts';
import type { FileSubject } from '../subjects.ts';

export const proposedDirective: Check<FileSubject> = {
  id: 'proposed_directive',
  severity: 'medium',
  run({ oddLines }) {
    const found = oddLines.filter(({ cause }) => cause === 'proposed');
    if (!found[0]) return null;
    const { text, forgiven } = found[0];
    const plain = /^\s*dis/i.test(text) ? 'Disallow' : 'Allow';
    return {
      title: `${quote((text.split(':', 1)[0] as string).trim())} is not a directive that crawlers support`,
      effect: `Most crawlers skip the line.${forgiven ? ` Google’s parser reads it as a plain ${plain}, which applies to search too.` : ''}`,
      fix: 'Remove the line. To refuse AI training, disallow the training crawlers by name, or add “Content-Signal: ai-train=no”.',
      lines: linesOf(found),
      intended: found.map(({ line }) => ({ line, lines: [] })),
    };
  },
};
