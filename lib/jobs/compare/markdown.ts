import { escapeMarkdown } from '../../base/text/markdown.ts';
import { clip, formatNumber } from '../../base/text/phrases.ts';
import { visible } from '../../base/text/visible.ts';
import type { Changes } from './changes.ts';
import type { Phrase } from './wording.ts';
import {
  crossingsTitle,
  describeEffect,
  describeNotices,
  describeOtherChanges,
  summariseChanges,
} from './wording.ts';

const MOST_EFFECTS = 50;

/** A code span holds no markup, so long as it holds no backtick. */
const code = (text: string): string =>
  text.includes('`') ? escapeMarkdown(clip(text, 200)) : `\`${visible(clip(text, 200))}\``;

const asMarkdown = (phrase: Phrase): string =>
  phrase.map((piece, index) => (index % 2 ? code(piece) : escapeMarkdown(piece))).join('');

/** Short enough for a comment on a pull request. */
export function changesAsMarkdown(changes: Changes, urls: readonly string[]): string {
  const { title, detail } = summariseChanges(changes);
  const list = (items: string[]): string =>
    [
      ...items.slice(0, MOST_EFFECTS),
      ...(items.length > MOST_EFFECTS ? [`- And ${formatNumber(items.length - MOST_EFFECTS)} more.`] : []),
    ].join('\n');
  const effectsOf = (isCrossing: boolean): string[] =>
    changes.effects
      .filter((effect) => effect.isCrossing === isCrossing)
      .map((effect) =>
        [
          `- ${asMarkdown(describeEffect(effect))}`,
          ...effect.urls.slice(0, 3).map((index) => `  - ${code(urls[index] as string)}`),
        ].join('\n'),
      );
  const crossings = effectsOf(true);
  const blocks = [
    `### robots.txt: ${asMarkdown(title)}`,
    escapeMarkdown([detail, ...describeNotices(changes)].join(' ')),
    list([...effectsOf(false), ...describeOtherChanges(changes).map((phrase) => `- ${asMarkdown(phrase)}`)]),
    crossings.length > 0 &&
      `<details><summary>${crossingsTitle(crossings.length)}</summary>\n\n${list(crossings)}\n\n</details>`,
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}
