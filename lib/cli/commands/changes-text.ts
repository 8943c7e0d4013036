import { clip, formatNumber } from '../../base/text/phrases.ts';
import type { Changes } from '../../jobs/compare/changes.ts';
import {
  crossingsTitle,
  describeEffect,
  describeNotices,
  describeOtherChanges,
  plainText,
  summariseChanges,
} from '../../jobs/compare/wording.ts';
import { reasonWithLine } from '../../net/snapshot/verdict-wording.ts';
import { OUTCOME_COLOURS, type Paint } from '../terminal.ts';

const MOST_PRINTED = 100;

export function changesAsText(changes: Changes, urls: string[], paint: Paint): string {
  const { status, title, detail } = summariseChanges(changes);
  const { effects } = changes;
  const rows = effects
    .slice(0, MOST_PRINTED)
    .flatMap((effect, index) => [
      ...(effect.isCrossing && !effects[index - 1]?.isCrossing
        ? [paint(`${crossingsTitle(effects.length - index)}:`, 'dim')]
        : []),
      paint(plainText(describeEffect(effect)), OUTCOME_COLOURS[effect.outcome]),
      ...effect.urls.slice(0, 3).map((url) => `  ${paint(urls[url] as string)}`),
      ...effect.changes
        .slice(0, 3)
        .map(({ example, before, after }) =>
          paint(
            `  ${clip(example, 200)}: ${clip(reasonWithLine(before), 100)} → ${clip(reasonWithLine(after), 100)}`,
            'dim',
          ),
        ),
    ]);
  if (effects.length > MOST_PRINTED)
    rows.push(`And ${formatNumber(effects.length - MOST_PRINTED)} more, which --json lists.`);
  rows.push(...describeOtherChanges(changes).map((phrase) => paint(plainText(phrase))));
  const head = [
    paint(`${plainText(title)}.`, status === 'unknown' ? 'yellow' : 'bold'),
    paint([detail, ...describeNotices(changes)].join(' ')),
  ];
  return `${[...head, ...(rows.length > 0 ? ['', ...rows] : [])].join('\n')}\n`;
}
