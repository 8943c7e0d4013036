import type { JSX } from 'preact';
import { FINDING_NAMES } from '../../lib/answers/findings/names.ts';
import { describeMutes } from '../../lib/settings/settings.ts';
import { RemovableList } from './RemovableList.tsx';
import { Section, type SectionProps } from './Section.tsx';

export const MutedFindings = ({ settings, update }: SectionProps): JSX.Element => (
  <Section
    title="Muted findings"
    hint={
      settings.mutedFindings.length > 0
        ? 'The popup and the workbench do not count or mark these.'
        : 'None. You can mute a finding in the popup.'
    }
  >
    <RemovableList
      update={update}
      entries={settings.mutedFindings.map((mute) => ({
        name: FINDING_NAMES[mute.id] ?? mute.id,
        details: describeMutes([mute]),
        remove: ({ mutedFindings }) => ({
          mutedFindings: mutedFindings.filter(({ id, site }) => id !== mute.id || site !== mute.site),
        }),
        restore: ({ mutedFindings }) => ({ mutedFindings: [...mutedFindings, mute] }),
      }))}
    />
  </Section>
);
