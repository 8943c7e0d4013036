import { VOCABULARIES } from '../../answers/signals/ai/signal-lines.ts';
import { AI_USES, type AiUse } from '../../engine/crawlers/purposes.ts';
import { scanDirectives, spellKey } from '../../engine/robots/directives.ts';

export type Stance = 'allow' | 'refuse';

export type Stances = Partial<Record<AiUse, Stance>>;

type PreferenceKey = keyof typeof VOCABULARIES;
const KEYS = Object.keys(VOCABULARIES) as PreferenceKey[];

/** The word for each label that the stated stances bear on. Null where one label covers two uses that differ. */
function labelWords(key: PreferenceKey, stated: Stances, inEffect: Stances): Map<string, string | null> {
  const { labels, yes, no } = VOCABULARIES[key];
  return new Map(
    AI_USES.flatMap((use) => {
      const label = labels[use];
      const isShared = AI_USES.some((other) => labels[other] === label && inEffect[other] !== stated[use]);
      return label && stated[use] ? [[label, isShared ? null : stated[use] === 'allow' ? yes : no]] : [];
    }),
  );
}

export const preferenceLines = (stated: Stances, inEffect: Stances): string[] =>
  KEYS.flatMap((key) => {
    const pairs = [...labelWords(key, stated, inEffect)].flatMap(([label, word]) =>
      word ? [`${label}=${word}`] : [],
    );
    return pairs.length > 0 ? [`${spellKey(key)}: ${pairs.join(', ')}`] : [];
  });

const WAS = ' # before the AI policy: ';

/**
 * Brings one of the site's own preference lines into line, since two that differ say nothing. The
 * line as it was stays in a comment, from which it comes back when the stance is withdrawn.
 */
export function restatePreferences(written: string, stated: Stances, inEffect: Stances): string {
  const line = written.includes(WAS) ? written.slice(written.indexOf(WAS) + WAS.length) : written;
  const [directive] = scanDirectives(line);
  const key = KEYS.find((each) => each === directive?.key);
  if (!directive || !key) return line;
  const words = labelWords(key, stated, inEffect);
  const isForPath = directive.value.startsWith('/');
  const value = directive.value.replace(
    /(?<![\w/-])([a-z-]+)( ?= ?)\w+(,\s*|$|)/gi,
    (pair, label: string, equals, comma) => {
      const word = words.get(label.toLowerCase());
      // A refusal for one path is an exception that allowing the use does not withdraw.
      if (word === undefined || (isForPath && word !== VOCABULARIES[key].no)) return pair;
      return word ? `${label}${equals}${word}${comma}` : '';
    },
  );
  if (value === directive.value) return line;
  const restated = `${line.slice(0, line.indexOf(directive.value))}${value.replace(/,\s*$/, '')}`;
  return (value === '' ? '#' : restated) + WAS + line;
}
