import type { JSX } from 'preact';
import { pauseSite, resumeSites } from '../../lib/settings/paused-sites.ts';
import { Button } from '../ui/Button.tsx';
import { Form } from '../ui/Form.tsx';
import { useTask } from '../ui/use-task.tsx';
import { RemovableList } from './RemovableList.tsx';
import { Section, type SectionProps } from './Section.tsx';

export function PausedSites({ settings, update }: SectionProps): JSX.Element {
  const action = useTask();
  const pause = (typed: string): Promise<boolean> =>
    action.run(() => update((latest) => pauseSite(latest, typed)));
  return (
    <Section
      title="Paused sites"
      hint="Browsing these sites and their subdomains fetches nothing and shows no badge. Add a port to pause only that port."
    >
      <Form kind="row" onSubmit={(field) => pause(field('site'))}>
        <input
          class="grow"
          name="site"
          aria-label="Site to pause"
          placeholder="example.com"
          spellcheck={false}
        />
        <Button>Pause site</Button>
      </Form>
      {action.notice}
      <RemovableList
        update={update}
        entries={settings.pausedSites.map((site) => ({
          name: site,
          remove: (latest) => resumeSites(latest, [site]),
          restore: (latest) => pauseSite(latest, site),
        }))}
      />
    </Section>
  );
}
