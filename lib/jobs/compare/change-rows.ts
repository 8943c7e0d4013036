import type { Change } from '../../engine/analysis/compare.ts';
import { crawlerNamed } from '../../engine/crawlers/lookup.ts';
import { UNNAMED_CRAWLER } from '../../engine/crawlers/purposes.ts';
import { judge } from '../../net/snapshot/verdict.ts';
import { ruleText } from '../../net/snapshot/verdict-wording.ts';
import { sourcesOf } from '../inputs/url-set.ts';
import { crawlersInBrief } from './audience.ts';
import type { Compared } from './changes.ts';
import type { Effect } from './effects.ts';
import { leadingEffects } from './weights.ts';

type Cell = string | number | null;

const COLUMNS = 'url kind before before_rule before_line after after_rule after_line crawlers sources'.split(
  ' ',
);

const sides = ({ before, after }: Pick<Change, 'before' | 'after'>): Cell[] =>
  [before, after].flatMap(({ outcome, rule }) => [outcome, rule && ruleText(rule), rule?.line ?? null]);

/**
 * One row for each of the user's URLs that flips, so that its numbers add up, and one for each example.
 * A URL stands under the effect that matters most, and `also` names its others.
 */
export function* changesAsRows({ files, changes, set, reading, chosen }: Compared): Generator<Cell[]> {
  const effects = [...new Set([...leadingEffects(changes.effects), ...changes.effects])];
  const columns = [...set.numbers.values()];
  const effectsAt = new Map<number, Effect[]>();
  for (const effect of effects)
    for (const index of effect.urls) effectsAt.set(index, [...(effectsAt.get(index) ?? []), effect]);

  yield [...COLUMNS, ...set.numbers.keys(), 'also'];
  for (const effect of effects) {
    const [token = ''] = effect.tokens;
    const crawler =
      chosen.find((each) => each.token === token) ?? crawlerNamed(token.replace('*', UNNAMED_CRAWLER));
    const who = effect.tokens.join(', ');
    for (const index of effect.urls) {
      const [first, ...others] = effectsAt.get(index) as Effect[];
      if (first !== effect) continue;
      const url = set.urls[index] as string;
      yield [
        url,
        'yours',
        ...sides({
          before: judge(files.before.snapshot, url, crawler, reading),
          after: judge(files.after.snapshot, url, crawler, reading),
        }),
        who,
        sourcesOf(set, index).join(', '),
        ...columns.map((column) => column[index] ?? null),
        others.map(({ outcome, tokens }) => `${outcome} for ${crawlersInBrief(tokens)}`).join(' | '),
      ];
    }
    for (const change of effect.changes)
      yield [change.example, 'example', ...sides(change), who, null, ...columns.map(() => null), null];
  }
}
