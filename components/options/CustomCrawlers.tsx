import type { JSX } from 'preact';
import { findCrawler } from '../../lib/crawlers/lookup.ts';
import { tokenIn } from '../../lib/crawlers/user-agent.ts';
import { READING_LABELS } from '../../lib/report/wording.ts';
import { READING_NAMES } from '../../lib/robots/readings.ts';
import type { ReadingName } from '../../lib/robots/types.ts';
import { addCrawler, removeCrawler } from '../../lib/settings/custom-crawlers.ts';
import { Button } from '../ui/Button.tsx';
import { Form } from '../ui/Form.tsx';
import { useAction } from '../ui/use-action.tsx';
import { Removable, Section, type SectionProps } from './Section.tsx';

export function CustomCrawlers({ settings, update }: SectionProps): JSX.Element {
  const action = useAction();
  const add = (field: (name: string) => string): Promise<boolean> =>
    action.run(async () => {
      const token = tokenIn(field('token'));
      await update((latest) =>
        addCrawler(latest, token, field('fallbacks'), field('reading') as ReadingName),
      );
      return findCrawler(token)
        ? `That is ${token}. It is in the catalogue, which sets its fallbacks and reading, and is now chosen.`
        : `Added ${token}.`;
    });
  return (
    <Section
      title="Your own crawlers"
      hint="Add a crawler by the name that it looks for in robots.txt, or paste its whole User-Agent string."
    >
      <Form kind="row wrap controls" onSubmit={add}>
        <label class="field grow">
          Name or User-Agent
          <input name="token" placeholder="ExampleBot" spellcheck={false} />
        </label>
        <label class="field">
          Fallback names
          <input name="fallbacks" placeholder="Optional, with commas" spellcheck={false} />
        </label>
        <label class="field">
          Reading
          <select name="reading">
            {READING_NAMES.map((name) => (
              <option key={name} value={name}>
                {READING_LABELS[name]}
              </option>
            ))}
          </select>
        </label>
        <Button>Add crawler</Button>
      </Form>
      {action.notice}
      <ul class="removables">
        {settings.customCrawlers.map(({ token, fallbackTokens, reading }) => (
          <Removable
            key={token}
            name={token}
            onRemove={() => action.run(() => update((latest) => removeCrawler(latest, token)))}
          >
            {READING_LABELS[reading]} reading
            {fallbackTokens.length > 0 && `, falls back to ${fallbackTokens.join(', ')}`}
          </Removable>
        ))}
      </ul>
    </Section>
  );
}
