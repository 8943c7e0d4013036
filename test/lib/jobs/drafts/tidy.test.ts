import fc from 'fast-check';
import { expect, test } from 'vitest';
import { signalLinesFor } from '../../../../lib/answers/signals/ai/signal-lines.ts';
import { sameBytes } from '../../../../lib/base/text/bytes.ts';
import { decodeText } from '../../../../lib/base/text/encoding.ts';
import { crawlerNamed } from '../../../../lib/engine/crawlers/lookup.ts';
import { evaluate } from '../../../../lib/engine/robots/evaluate.ts';
import { parse } from '../../../../lib/engine/robots/parse.ts';
import { READING_NAMES } from '../../../../lib/engine/robots/readings.ts';
import { tidy } from '../../../../lib/jobs/drafts/tidy/tidy.ts';
import { bytesOf, utf16 } from '../../../support/fakes.ts';

const tidied = (file, options) => decodeText(tidy(file, options).output);
const forAll = (lines) => `User-agent: *\n${lines}`;

test.each([
  [forAll('Disallow: /a/b\nDisallow: /a\nDisallow: /a\n'), forAll('Disallow: /a\n')],
  [
    '\ufeffUser-agent:*\r\nDisallow:  /a # why\nDisallow: /ab\r\n#é\r',
    '\ufeffUser-agent:*\r\nDisallow:  /a # why\n#é\r',
  ],
  [
    'User-agent: a\nDisallow: /\n\nUser-agent: b # old\nDisallow: /\n\nUser-agent: c\nDisallow: /',
    'User-agent: a\nUser-agent: b # old\nUser-agent: c\nDisallow: /\n',
  ],
])('%j becomes %j', (file, result) => {
  expect(tidied(file)).toBe(result);
});

test.each([
  ['an Allow comes between', forAll('Disallow: /a\nAllow: /a/b\nDisallow: /a/b/c')],
  [
    'an Allow in another group for the crawler does',
    forAll('Disallow: /a\nDisallow: /a/b/c\nUser-agent: *\nAllow: /a/b'),
  ],
  ['Google reads the two rules differently', forAll('Disallow: /~a\nDisallow: /%7Ea')],
  [
    'a comment is about the rule',
    forAll('Disallow: /a\n# Never open this\nDisallow: /a/b\n\nDisallow: /a/c # nor this'),
  ],
  ['a comment is about the group', 'User-agent: a\nDisallow: /\n# AI\nUser-agent: b\nDisallow: /'],
  ['the delays differ', 'User-agent: a\nDisallow: /x\nUser-agent: b\nCrawl-delay: 1\nDisallow: /x'],
  [
    'Cloudflare writes the lines',
    `# BEGIN Cloudflare Managed content\n${forAll('Disallow: /a\nDisallow: /a')}\n\n# END Cloudflare Managed Content`,
  ],
])('nothing is edited where %s', (_, file) => {
  expect(tidy(file)).toEqual({ output: bytesOf(file), edits: [], leftAlone: null });
});

test.each([
  ['cut_off', forAll('Disallow: /a\n'.repeat(50_000))],
  ['undecodable', forAll('Disallow: /a\nDisallow: /a\n# th\udce9')],
  ['undecodable', utf16(forAll('Disallow: /a\nDisallow: /a'))],
])('a file that is %s is left alone', (leftAlone, file) => {
  const { output, ...rest } = tidy(file);
  expect([sameBytes(output, bytesOf(file)), rest]).toEqual([true, { edits: [], leftAlone }]);
});

test('each edit has its lines and reason, and can be declined', () => {
  const file = 'User-agent: a\nDisallow: /a\nDisallow: /ab\nUser-agent: b\nDisallow: /a\n';
  expect(tidy(file).edits).toEqual([
    { kind: 'covered_rule', lines: [3], reason: '“Disallow: /ab” is covered by “Disallow: /a” on line 2.' },
    {
      kind: 'equal_groups',
      lines: [4, 5],
      reason: '1 group says the same as the one on line 1, which takes in b.',
    },
  ]);
  expect(tidied(file, { keep: [4, 5] })).toBe(file.replace('Disallow: /ab\n', ''));
});

const NAMES = ['*', '*', 'TeaBot', 'TeaBot2', 'Tea', 'CupBot', 'YandexAdditional', 'YandexAdditionalBot'];
const PATTERNS = ['', '/', '/', '/a', '/a', '/ab', '/a*', '/a$', '/*b', '/%61', '/a/index.htm', '/a/'];
const line = fc.oneof(
  { arbitrary: fc.constantFrom(...NAMES).map((name) => `User-agent: ${name}`), weight: 4 },
  {
    arbitrary: fc
      .tuple(fc.constantFrom('Allow', 'Disallow', 'Disallow'), fc.constantFrom(...PATTERNS))
      .map((pair) => pair.join(': ')),
    weight: 8,
  },
  fc.constantFrom(
    '',
    '# note',
    'Crawl-delay: 2',
    'Content-Signal: ai-train=no',
    'Disalow: /a',
    'useragent: CupBot',
    'Sitemap: /s',
  ),
);

test('no verdict, delay, signal or comment is lost, and a second tidy finds nothing', () => {
  const crawlers = [...NAMES.slice(2).map(crawlerNamed), 'OtherBot'];
  const answersIn = (robots) =>
    READING_NAMES.flatMap((reading) =>
      crawlers.flatMap((crawler) => [
        signalLinesFor(robots, crawler, 'content-signal').length > 0,
        ...['/', '/a', '/a/', '/ab', '/abc', '/b', '/%61', '/a/index.htm'].map((path) => {
          const { outcome, crawlDelay } = evaluate(robots, path, crawler, reading);
          return outcome + crawlDelay;
        }),
      ]),
    ).join();
  let edited = 0;
  const property = fc.property(fc.array(line, { maxLength: 20, size: 'max' }), (lines) => {
    const file = lines.join('\n');
    const { output, edits, leftAlone } = tidy(file);
    edited += Math.sign(edits.length);
    expect([leftAlone, answersIn(parse(output)), tidy(output).edits]).toEqual([
      null,
      answersIn(parse(file)),
      [],
    ]);
    expect(decodeText(output).match(/# note/g)).toEqual(file.match(/# note/g));
  });
  fc.assert(property, { seed: 9309, numRuns: 1000 });
  expect(edited).toBeGreaterThan(200);
});
