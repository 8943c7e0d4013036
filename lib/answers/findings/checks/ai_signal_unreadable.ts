import { quote } from '../../../base/text/phrases.ts';
import { type Key, spellKey } from '../../../engine/robots/directives.ts';
import { unreadablePart } from '../../signals/ai/signal-lines.ts';
import { type Check, linesOf } from '../finding.ts';
import type { FileSubject } from '../subjects.ts';

const ADVICE: Partial<Record<Key, string>> = {
  'content-signal':
    'Use search, ai-input and ai-train, each with yes or no, as in “Content-Signal: ai-train=no”.',
  'content-usage':
    'Use search, ai-use and train-ai in lower case, each with y or n, as in “Content-Usage: train-ai=n”.',
  license: 'Give the full URL of the licence file.',
};

export const aiSignalUnreadable: Check<FileSubject> = {
  id: 'ai_signal_unreadable',
  severity: 'medium',
  run({ signals: { unreadable } }) {
    const [first] = unreadable;
    if (!first) return null;
    return {
      title: `${spellKey(first.key)} has a value that cannot be read`,
      effect: `${quote(unreadablePart(first) as string)} is not something that ${spellKey(first.key)} can say, so it states no preference.`,
      fix: ADVICE[first.key] as string,
      lines: linesOf(unreadable),
    };
  },
};
