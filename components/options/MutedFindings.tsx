import type { JSX } from 'preact';
import { useAction } from '../ui/use-action.tsx';
import type { SectionProps } from './Section.tsx';
import { Removable, Section } from './Section.tsx';

export function MutedFindings({ settings, update }: SectionProps): JSX.Element | null {
  const action = useAction();
  if (settings.mutedFindings.length === 0) return null;
  const unmute = (id: string, site: string | null): Promise<boolean> =>
    action.run(() =>
      update(({ mutedFindings }) => ({
        mutedFindings: mutedFindings.filter((mute) => mute.id !== id || mute.site !== site),
      })),
    );
  return (
    <Section title="Muted findings" hint="The popup does not count or mark these.">
      <ul class="removables">
        {settings.mutedFindings.map(({ id, site }) => (
          <Removable key={`${id} ${site}`} name={id} onRemove={() => unmute(id, site)}>
            {site ? `on ${site}` : 'everywhere'}
          </Removable>
        ))}
      </ul>
      {action.notice}
    </Section>
  );
}
