import type { JSX } from 'preact';
import { typedSite } from '../../lib/url/typed.ts';
import { Button } from '../ui/Button.tsx';
import { Form } from '../ui/Form.tsx';
import { useAction } from '../ui/use-action.tsx';
import { Removable, Section, type SectionProps } from './Section.tsx';

export function PausedSites({ settings, update }: SectionProps): JSX.Element {
  const action = useAction();
  const pause = (typed: string): Promise<boolean> =>
    action.run(() => {
      const site = typedSite(typed.trim().replace(/^\*\./, '')).hostname;
      return update(({ pausedSites }) => ({ pausedSites: [...new Set([...pausedSites, site])] }));
    });
  const resume = (site: string): Promise<boolean> =>
    action.run(() =>
      update(({ pausedSites }) => ({ pausedSites: pausedSites.filter((other) => other !== site) })),
    );
  return (
    <Section
      title="Paused sites"
      hint="Nothing is fetched for these sites or their subdomains, and they get no badge."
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
      <ul class="removables">
        {settings.pausedSites.map((site) => (
          <Removable key={site} name={site} onRemove={() => resume(site)} />
        ))}
      </ul>
    </Section>
  );
}
