import { quote } from '../../../base/text/phrases.ts';
import { spellKey } from '../../../engine/robots/directives.ts';
import type { Check } from '../finding.ts';
import type { FileSubject } from '../subjects.ts';

export const aiSignalMisplaced: Check<FileSubject> = {
  id: 'ai_signal_misplaced',
  severity: 'medium',
  run({ signals: { stray } }) {
    if (!stray[0]) return null;
    const { directive, agent } = stray[0];
    return {
      title: `${spellKey(directive.key)} reaches only the group for ${quote(agent)}`,
      effect:
        'Unlike Sitemap, such a line belongs to the group above it, even at the end of the file. No other crawler gets it.',
      fix:
        directive.key === 'license'
          ? 'Move it above the first User-agent line.'
          : 'Move it into the * group, and repeat it in the groups of AI crawlers.',
      lines: stray.map((each) => each.directive.line),
    };
  },
};
