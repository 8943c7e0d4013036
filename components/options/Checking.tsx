import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { READING_LABELS } from '../../lib/answers/report/wording.ts';
import type { ReadingName } from '../../lib/engine/robots/types.ts';
import { LONGEST_CACHE_MINUTES, type Settings } from '../../lib/settings/settings.ts';
import { Checkbox } from '../ui/fields.tsx';
import { useTask } from '../ui/use-task.tsx';
import { Section, type SectionProps } from './Section.tsx';

const READINGS: [ReadingName | null, string][] = [
  [null, 'Each crawler as its operator documents. The right choice for most people.'],
  ['rfc9309', 'Exactly as the standard says.'],
  ['google', 'Google’s open-source parser, which forgives typos.'],
  ['cautious', 'For a crawler that must be sure: anything unclear is unconfirmed.'],
  ['lenient', 'For crawlers that continue when robots.txt is unreachable.'],
];

export function Checking({ settings, update }: SectionProps): JSX.Element {
  const action = useTask();
  const [typed, setTyped] = useState(String(settings.cacheMinutes));
  useEffect(() => setTyped(String(settings.cacheMinutes)), [settings.cacheMinutes]);
  const set = (change: Partial<Settings>): Promise<boolean> => action.run(() => update(() => change));
  const setCacheLife = (text: string): Promise<boolean> =>
    action.run(() => {
      const cacheMinutes = /^\d+$/.test(text.trim()) ? Number(text) : 0;
      if (cacheMinutes >= 1 && cacheMinutes <= LONGEST_CACHE_MINUTES) return update(() => ({ cacheMinutes }));
      throw new Error(
        `“${text}” is not a whole number of minutes from 1 to ${LONGEST_CACHE_MINUTES}. The setting stays at ${settings.cacheMinutes}.`,
      );
    });
  return (
    <Section
      title="Checking"
      hint="Crawlers disagree about the same file. You can force one reading for all of them."
    >
      <fieldset>
        <legend class="eyebrow">Reading</legend>
        {READINGS.map(([reading, hint]) => (
          <label key={hint} class="choice inline">
            <input
              type="radio"
              name="forced-reading"
              value={reading ?? ''}
              checked={settings.reading === reading}
              onChange={() => set({ reading })}
            />
            <span>{reading ? READING_LABELS[reading] : 'Automatic'}</span> <span class="muted">{hint}</span>
          </label>
        ))}
      </fieldset>
      <fieldset>
        <legend class="eyebrow">Requests</legend>
        <label class="choice inline">
          <Checkbox
            checked={settings.checkOnClick}
            onChange={(isChecked) => set({ checkOnClick: isChecked, hasConsented: true })}
          />
          <span>Check only when I click</span>{' '}
          <span class="muted">Browsing fetches nothing, and shows no badge until you open the popup.</span>
        </label>
        <label class="row cache-life">
          Keep each robots.txt for
          <input
            name="cacheMinutes"
            inputMode="numeric"
            size={5}
            value={typed}
            onInput={(event) => setTyped(event.currentTarget.value)}
            onChange={(event) => setCacheLife(event.currentTarget.value)}
          />
          minutes <span class="muted">(at most {LONGEST_CACHE_MINUTES}; a site may ask for less)</span>
        </label>
      </fieldset>
      {action.notice}
    </Section>
  );
}
