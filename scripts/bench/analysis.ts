// `npm run bench:analysis [-- FOLDER]`: what a proof costs. docs/performance.md has the method.

import { findChanges } from '../../lib/jobs/compare/changes.ts';
import { localSnapshot, NO_SITE } from '../../lib/net/snapshot/snapshot.ts';
import { compare, crawlers, evaluate, lint, parse, tidy } from './built-library.ts';
import { corpus, HARD_TO_PROVE, HOSTILE } from './files.ts';
import { interleaved, machine, printTable, rounded } from './timing.ts';

const largest = corpus(process.argv[2]).reduce((a, b) => (b.bytes.length > a.bytes.length ? b : a));
const edit = (bytes: Uint8Array, change: (text: string) => string): Uint8Array =>
  new Uint8Array(Buffer.from(change(Buffer.from(bytes).toString('latin1')), 'latin1'));
const withOneEdit = (bytes: Uint8Array): Uint8Array =>
  edit(bytes, (text) => {
    const at = text.lastIndexOf('llow:', text.length / 2);
    return at < 0 ? text : `${text.slice(0, at)}llow: /*e${text.slice(text.indexOf('\n', at))}`;
  });
const withKindsSwapped = (bytes: Uint8Array): Uint8Array =>
  edit(bytes, (text) => text.replace(/^(dis)?allow/gim, (_, dis) => (dis ? 'Allow' : 'Disallow')));

function compareForCatalogue(before: Uint8Array, after: Uint8Array): boolean {
  const [old, now] = [parse(before), parse(after)];
  return crawlers.filter((crawler) => !compare(old, now, crawler).complete).length === 0;
}

const diff = (before: Uint8Array, after: Uint8Array): boolean =>
  findChanges({
    before: localSnapshot(NO_SITE, before.slice(), 0),
    after: localSnapshot(NO_SITE, after.slice(), 0),
    urls: [],
    chosen: [],
    reading: null,
  }).complete;

console.log(machine());
const edited = withOneEdit(largest.bytes);
const [reference = 0, ...costs] = await interleaved([
  () => {
    const robots = parse(largest.bytes);
    return crawlers
      .slice(0, 50)
      .map(({ token }) => evaluate(robots, 'https://example.com/news/story.html', token));
  },
  () => compareForCatalogue(largest.bytes, edited),
  () => diff(largest.bytes, edited),
]);
printTable(
  ['Largest file', 'Time'],
  [
    ['Parse, then one URL for 50 crawlers', `${rounded(reference)} ms`],
    ...[
      'Parse both, then `compare` a one-rule edit for the whole catalogue',
      'The same as `diff`, with blame and every name in the file',
    ].map((title, index) => [
      title,
      `${rounded(costs[index] as number)} ms (${rounded((costs[index] as number) / reference)}×)`,
    ]),
  ],
);

function once(work: () => boolean): string {
  const start = performance.now();
  const isComplete = work();
  return `${rounded(performance.now() - start)} ms${isComplete ? '' : ' †'}`;
}

const hard = [
  ['The largest file', largest.bytes],
  ...Object.entries(HARD_TO_PROVE),
  ...Object.entries(HOSTILE).map(([title, [file]]) => [title, file] as const),
] as const;
printTable(
  ['500 KiB († ran out of budget)', '`diff`, one rule', '`diff`, every rule', '`tidy`', '`lint`'],
  hard.map(([title, file]) => {
    const whole = new Uint8Array(Buffer.from(file));
    const bytes = whole.slice(
      0,
      whole.length > 511_990 ? Math.max(whole.lastIndexOf(10, 511_990) + 1, 510_000) : undefined,
    );
    return [
      title,
      once(() => diff(bytes, withOneEdit(bytes))),
      once(() => diff(bytes, withKindsSwapped(bytes))),
      once(() => tidy(bytes).leftAlone !== 'not_proved'),
      once(() => Boolean(lint(bytes))),
    ];
  }),
);
