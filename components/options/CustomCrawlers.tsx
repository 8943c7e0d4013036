import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { READING_LABELS } from '../../lib/answers/report/wording.ts';
import { findCrawler } from '../../lib/engine/crawlers/lookup.ts';
import { tokenIn, userAgentIn } from '../../lib/engine/crawlers/user-agent.ts';
import { READING_NAMES } from '../../lib/engine/robots/readings.ts';
import type { ReadingName } from '../../lib/engine/robots/types.ts';
import type { CustomCrawler } from '../../lib/settings/custom-crawlers.ts';
import {
  customNamed,
  readFallbacks,
  removeCrawler,
  saveCrawler,
} from '../../lib/settings/custom-crawlers.ts';
import { Button } from '../ui/Button.tsx';
import { Form } from '../ui/Form.tsx';
import { useTask } from '../ui/use-task.tsx';
import { RemovableList } from './RemovableList.tsx';
import { Section, type SectionProps } from './Section.tsx';

export function CustomCrawlers({ settings, update }: SectionProps): JSX.Element {
  const action = useTask();
  const [editing, setEditing] = useState<CustomCrawler | null>(null);
  const nameField = useRef<HTMLInputElement>(null);
  const readingField = useRef<HTMLSelectElement>(null);
  useLayoutEffect(() => {
    if (!editing || !readingField.current) return;
    readingField.current.value = editing.reading;
    nameField.current?.focus();
  }, [editing]);

  const save = (field: (name: string) => string): Promise<boolean> =>
    action.run(async () => {
      const token = tokenIn(field('token'));
      const existing = customNamed(settings, token);
      if (existing && existing.token !== editing?.token)
        throw new Error(`You already have ${existing.token}. To change it, click Edit beside it.`);
      const crawler = {
        token,
        ...userAgentIn(field('token')),
        fallbackTokens: readFallbacks(field('fallbacks')),
        reading: field('reading') as ReadingName,
      };
      await update((latest) => saveCrawler(latest, crawler, editing?.token));
      setEditing(null);
      if (findCrawler(token) && !existing)
        return `That is ${token}. It is in the catalogue, which sets its fallbacks and reading, and is now chosen.`;
      return `${editing ? 'Saved' : 'Added'} ${token}.`;
    });
  return (
    <Section
      title="Your own crawlers"
      hint="Add a crawler by the name that it looks for in robots.txt, or paste its whole User-Agent string."
    >
      <Form key={editing?.token} kind="row wrap controls" onSubmit={save}>
        <label class="field grow">
          Name or User-Agent
          <input
            name="token"
            defaultValue={editing?.userAgent ?? editing?.token}
            ref={nameField}
            placeholder="ExampleBot"
            spellcheck={false}
          />
        </label>
        <label class="field">
          Fallback names
          <input
            name="fallbacks"
            defaultValue={editing?.fallbackTokens.join(', ')}
            placeholder="Optional, with commas"
            spellcheck={false}
          />
        </label>
        <label class="field">
          Reading
          <select name="reading" ref={readingField}>
            {READING_NAMES.map((name) => (
              <option key={name} value={name}>
                {READING_LABELS[name]}
              </option>
            ))}
          </select>
        </label>
        <Button>{editing ? 'Save crawler' : 'Add crawler'}</Button>
        {editing && <Button onClick={() => setEditing(null)}>Cancel</Button>}
      </Form>
      {action.notice}
      <RemovableList
        update={update}
        entries={settings.customCrawlers.map((crawler) => ({
          name: crawler.token,
          details: `${READING_LABELS[crawler.reading]} reading${crawler.fallbackTokens.length > 0 ? `, falls back to ${crawler.fallbackTokens.join(', ')}` : ''}${crawler.userAgent ? ', asks with your User-Agent string' : ''}`,
          remove: (latest) => removeCrawler(latest, crawler.token),
          restore: (latest) => ({
            ...saveCrawler(latest, crawler),
            ...(settings.primary === crawler.token && { primary: crawler.token }),
          }),
          onEdit: () => setEditing(crawler),
        }))}
      />
    </Section>
  );
}
