import { splitLines } from '../../base/text/encoding.ts';
import { barChart, type Html, html, htmlDocument, htmlTable } from '../../base/text/html.ts';
import { clip, formatNumber, listOf } from '../../base/text/phrases.ts';
import type { Change } from '../../engine/analysis/compare.ts';
import { crawlerNamed } from '../../engine/crawlers/lookup.ts';
import { UNNAMED_CRAWLER } from '../../engine/crawlers/purposes.ts';
import type { KnownCrawler } from '../../engine/crawlers/types.ts';
import { readableText } from '../../engine/robots/source.ts';
import type { Outcome, ReadingName } from '../../engine/robots/types.ts';
import { describeProblem } from '../../net/fetch/failure-wording.ts';
import { robotsOf, type Snapshot } from '../../net/snapshot/snapshot.ts';
import { judge } from '../../net/snapshot/verdict.ts';
import { reasonWithLine, ruleText } from '../../net/snapshot/verdict-wording.ts';
import { isCount } from '../inputs/numbers.ts';
import { sourcesOf, type UrlSet } from '../inputs/url-set.ts';
import type { Changes } from './changes.ts';
import type { Effect } from './effects.ts';
import type { Phrase } from './wording.ts';
import {
  crawlerName,
  describeEffect,
  describeNotices,
  describeOtherChanges,
  summariseChanges,
} from './wording.ts';

const MOST_EFFECTS = 200;
const MOST_LINES = 1500;
const TONES: Record<Outcome, string> = { disallowed: 'bad', allowed: 'good', unconfirmed: 'warn' };
const SUMMARY_TONES = { same: '', blocks: 'bad', opens: 'good', unknown: 'warn' };

/** A comparison with all that its documents need. `changes` were found for `set`'s URLs. */
export interface Compared {
  files: Record<'before' | 'after', { name: string; snapshot: Snapshot }>;
  changes: Changes;
  set: UrlSet;
  reading: ReadingName | null;
  chosen: readonly KnownCrawler[];
}

const phraseHtml = (phrase: Phrase): Html =>
  html`${phrase.map((piece, index) => (index % 2 ? html`<code>${clip(piece, 200)}</code>` : piece))}`;

function chartOf(effects: Effect[]): Html {
  const hasUrls = effects.some(({ urls }) => urls.length > 0);
  const unit = hasUrls ? (effects[0]?.weight?.sums[0]?.name.toLowerCase() ?? 'URLs') : 'crawlers';
  const rows = effects.slice(0, 15).map(({ edit, outcome, urls, tokens, weight }) => ({
    label: html`<code>${clip(edit?.text ?? '', 50)}</code> <span class="muted">${edit?.side === 'before' ? 'removed' : 'added'}</span>`,
    value: hasUrls ? (weight?.sums[0]?.sum ?? urls.length) : tokens.length,
    tone: TONES[outcome],
  }));
  return html`<h2>The weight of each change</h2>${barChart(rows, unit)}<p class="muted">Red blocks, and green opens.</p>`;
}

function entryOf(effect: Effect, { urls, numbers }: UrlSet): Html {
  const counts = [...numbers].filter(([name]) => isCount(name)).slice(0, 3);
  const [, first = []] = counts[0] ?? [];
  const samples = effect.urls.toSorted((a, b) => (first[b] ?? 0) - (first[a] ?? 0)).slice(0, 8);
  const code = (text: string): Html => html`<code>${clip(text, 200)}</code>`;
  return html`<section class="entry ${TONES[effect.outcome]}"><h3>${phraseHtml(describeEffect(effect))}</h3>
${htmlTable(
  ['Example', 'Before', 'After'],
  effect.changes
    .slice(0, 5)
    .map(({ example, before, after }) => [example, reasonWithLine(before), reasonWithLine(after)].map(code)),
)}
${
  samples.length > 0 &&
  htmlTable(
    ['Some of your URLs', ...counts.map(([name]) => name)],
    samples.map((index) => [code(urls[index] as string), ...counts.map(([, column]) => column[index] ?? 0)]),
  )
}
${effect.tokens.length > 3 && html`<p class="muted">For ${listOf(effect.tokens.map(crawlerName), 12)}.</p>`}</section>`;
}

function fileOf(title: string, { name, snapshot }: Compared['files']['before']): Html {
  const robots = robotsOf(snapshot);
  const lines = robots ? splitLines(readableText(robots.source)) : [`No file: ${describeProblem(snapshot)}.`];
  const shown = lines
    .slice(0, MOST_LINES)
    .map(
      (line, index) => html`<span class="muted">${String(index + 1).padStart(4)}</span> ${clip(line, 300)}\n`,
    );
  return html`<div><h3>${title}: ${name}</h3><pre>${shown}${lines.length > MOST_LINES && `And ${formatNumber(lines.length - MOST_LINES)} more lines.`}</pre></div>`;
}

export function changesAsHtml({ files, changes, set }: Compared, now: number): string {
  const { status, title, detail } = summariseChanges(changes);
  const { effects } = changes;
  const others = describeOtherChanges(changes);
  return htmlDocument(
    'What changes in robots.txt',
    now,
    html`<p class="muted">From ${files.before.name} to ${files.after.name}</p>
<div class="summary ${SUMMARY_TONES[status]}"><h2>${phraseHtml(title)}</h2><p>${[detail, ...describeNotices(changes)].join(' ')}</p></div>
${effects.length > 0 && html`${chartOf(effects)}<h2>Each change</h2>${effects.slice(0, MOST_EFFECTS).map((effect) => entryOf(effect, set))}`}
${effects.length > MOST_EFFECTS && html`<p>And ${effects.length - MOST_EFFECTS} more, which the CSV lists.</p>`}
${others.length > 0 && html`<h2>Other changes</h2><ul>${others.slice(0, MOST_EFFECTS).map((phrase) => html`<li>${phraseHtml(phrase)}</li>`)}</ul>`}
<h2>The two files</h2><div class="pair">${fileOf('Before', files.before)}${fileOf('After', files.after)}</div>`,
  );
}

/** A row for each of the user's URLs that flips, and for each example, with the rules on both sides. */
export function changesAsRows({
  files,
  changes,
  set,
  reading,
  chosen,
}: Compared): (string | number | null)[][] {
  const sides = ({ before, after }: Pick<Change, 'before' | 'after'>) =>
    [before, after].flatMap(({ outcome, rule }) => [outcome, rule && ruleText(rule), rule?.line ?? null]);
  const rows = changes.effects.flatMap(({ tokens, urls, changes: examples }) => {
    const [token = ''] = tokens;
    const crawler =
      chosen.find((each) => each.token === token) ?? crawlerNamed(token.replace('*', UNNAMED_CRAWLER));
    const who = tokens.join(', ');
    return [
      ...urls.map((index) => {
        const url = set.urls[index] as string;
        const verdicts = {
          before: judge(files.before.snapshot, url, crawler, reading),
          after: judge(files.after.snapshot, url, crawler, reading),
        };
        return [
          url,
          'yours',
          ...sides(verdicts),
          who,
          sourcesOf(set, index).join(', '),
          ...[...set.numbers.values()].map((column) => column[index] ?? null),
        ];
      }),
      ...examples.map((change) => [
        change.example,
        'example',
        ...sides(change),
        who,
        null,
        ...[...set.numbers].map(() => null),
      ]),
    ];
  });
  return [
    [
      'url',
      'kind',
      'before',
      'before_rule',
      'before_line',
      'after',
      'after_rule',
      'after_line',
      'crawlers',
      'sources',
      ...set.numbers.keys(),
    ],
    ...rows,
  ];
}
