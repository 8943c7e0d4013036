import type { AiUse } from '../crawlers/purposes.ts';
import { scanDirectives } from '../robots/directives.ts';

export type Stance = 'allow' | 'refuse';

export type Stances = Partial<Record<AiUse, Stance>>;

const VOCABULARIES = [
  {
    key: 'content-signal',
    name: 'Content-Signal',
    words: { allow: 'yes', refuse: 'no' },
    labels: { 'ai-train': ['ai-training'], 'ai-input': ['ai-search', 'user-fetch'] },
  },
  {
    key: 'content-usage',
    name: 'Content-Usage',
    words: { allow: 'y', refuse: 'n' },
    labels: { 'train-ai': ['ai-training'], 'ai-use': ['ai-search'] },
  },
] satisfies { key: string; name: string; words: Record<Stance, string>; labels: Record<string, AiUse[]> }[];

/** The labels that the stated stances bear on. Null where one label covers two uses that differ. */
function labelStances(labels: object, stated: Stances, inEffect: Stances): Map<string, Stance | null> {
  return new Map(
    (Object.entries(labels) as [string, AiUse[]][])
      .filter(([, uses]) => uses.some((use) => stated[use]))
      .map(([label, uses]) => {
        const [stance = null, other] = new Set(uses.map((use) => inEffect[use]));
        return [label, other ? null : stance];
      }),
  );
}

export const preferenceLines = (stated: Stances, inEffect: Stances): string[] =>
  VOCABULARIES.flatMap(({ name, words, labels }) => {
    const pairs = [...labelStances(labels, stated, inEffect)].flatMap(([label, stance]) =>
      stance ? [`${label}=${words[stance]}`] : [],
    );
    return pairs.length > 0 ? [`${name}: ${pairs.join(', ')}`] : [];
  });

const WAS = ' # before the AI policy: ';

/**
 * Brings one of the site's own preference lines into line, since two that differ say nothing. The
 * line as it was stays in a comment, from which it comes back when the stance is withdrawn.
 */
export function restatePreferences(written: string, stated: Stances, inEffect: Stances): string {
  const line = written.includes(WAS) ? written.slice(written.indexOf(WAS) + WAS.length) : written;
  const [directive] = scanDirectives(line);
  const vocabulary = VOCABULARIES.find(({ key }) => key === directive?.key);
  if (!directive || !vocabulary) return line;
  const stances = labelStances(vocabulary.labels, stated, inEffect);
  const isForPath = directive.value.startsWith('/');
  const value = directive.value.replace(
    /(?<![\w/-])([a-z-]+)( ?= ?)\w+(,\s*|$|)/gi,
    (pair, label: string, equals, comma) => {
      const stance = stances.get(label.toLowerCase());
      // A refusal for one path is an exception that allowing the use does not withdraw.
      if (stance === undefined || (isForPath && stance !== 'refuse')) return pair;
      return stance ? `${label}${equals}${vocabulary.words[stance]}${comma}` : '';
    },
  );
  if (value === directive.value) return line;
  const restated = `${line.slice(0, line.indexOf(directive.value))}${value.replace(/,\s*$/, '')}`;
  return (value === '' ? '#' : restated) + WAS + line;
}
