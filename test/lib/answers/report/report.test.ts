import { expect, test } from 'vitest';
import { badgeFor } from '../../../../lib/answers/report/badge.ts';
import { reportAsMarkdown } from '../../../../lib/answers/report/markdown.ts';
import {
  answering,
  failing,
  inputOf,
  pageWith,
  reportOf,
  snapshotOf,
  utf16,
} from '../../../support/fakes.ts';

const noindex = pageWith({ metas: { robots: 'noindex' } });
const forAll = (lines) => `User-agent: *\n${lines}`;

test.each([
  ['!', answering(503)],
  ['!', answering(429)],
  ['!', failing('timeout'), { reading: 'cautious' }],
  ['?', failing('offline')],
  ['?', answering(403), { reading: 'cautious' }],
  ['✕', forAll('Disallow: /'), { page: noindex }],
  ['NI', 'User-agent: GPTBot\nDisallow: /', { page: noindex }],
  ['2', 'User-agent: GPTBot\nUser-agent: CCBot\nDisallow: /'],
  ['✓', answering(404)],
])('the badge is %s where that is the first state that applies', (text, file, options) => {
  expect(badgeFor(inputOf(file, { tokens: ['Googlebot', 'GPTBot', 'CCBot'], ...options })).text).toBe(text);
});

test('rules that lost say why', () => {
  const [{ overruled }] = reportOf(
    forAll('Allow: /pa\nDisallow: /p*\nAllow: /*e\nDisallow: /\nDisallow: /x'),
  ).crawlers;
  expect(overruled.map(({ line, why }) => `${line} ${why}`)).toEqual([
    '4 Same length, but on a later line',
    '3 Same length, and Allow wins a tie',
    '5 Shorter: 1 against 3 characters',
  ]);
});

test.each([
  [forAll('Disalow: /page'), 'rfc9309', 'misspelled'],
  [forAll('Disallow: /%70age'), 'rfc9309', 'percent-escapes'],
  [forAll('Disallow: /page\nAllow: /page'), 'cautious', 'equally long'],
  ['User-agent: Googlebot2\nDisallow: /', 'rfc9309', 'first digit'],
  [answering(429), 'rfc9309', 'is unreachable'],
  [utf16(forAll('Disallow: /')), 'lenient', 'UTF-16'],
])('a reading that disagrees names the cause (%#)', (file, reading, cause) => {
  expect(reportOf(file).crawlers[0].disagreements.find((other) => other.reading === reading).why).toContain(
    cause,
  );
});

test('the delay as written stands beside the delay obeyed', () => {
  const { crawlers } = reportOf(forAll('Crawl-delay: 5'), { tokens: ['Googlebot', 'ClaudeBot', 'GPTBot'] });
  expect(
    crawlers.map(({ crawlDelay, writtenDelay }) => [crawlDelay, writtenDelay.seconds, writtenDelay.note]),
  ).toEqual([
    [null, 5, 'Google ignores it'],
    [5, 5, 'ClaudeBot honours it'],
    [5, 5, 'not known whether GPTBot honours it'],
  ]);
});

test('weak evidence is a note, and leaves the verdict alone', () => {
  const file = 'User-agent: anthropic-ai\nUser-agent: Perplexity-User\nDisallow: /';
  expect(reportOf(file, { tokens: ['ClaudeBot', 'Perplexity-User'] }).crawlers).toMatchObject([
    { outcome: 'allowed', notes: [expect.stringContaining('names anthropic-ai')] },
    { outcome: 'disallowed', notes: [expect.stringContaining('ignores robots.txt')] },
  ]);
});

test('while the file is unreachable, the last good copy is reported beside it', () => {
  const [crawler] = reportOf(answering(500), { lastGood: snapshotOf(forAll('Allow: /')) }).crawlers;
  expect(crawler).toMatchObject({
    outcome: 'disallowed',
    lastGood: { outcome: 'allowed', rule: { line: 2 } },
  });
});

test('a report is plain JSON', () => {
  const report = reportOf(forAll('Disalow: /\nCrawl-delay: 99\nContent-Signal: ai-train=no'), {
    page: noindex,
  });
  expect(JSON.parse(JSON.stringify(report))).toStrictEqual(report);
});

test('in Markdown a site’s text stays text', () => {
  const markdown = reportAsMarkdown(
    reportOf(forAll('Disallow: /*|<b>[x](y)'), { path: '/?|%3Cb%3E[x](y)', tokens: ['GPTBot'] }),
  );
  expect(markdown).toContain('| GPTBot | Blocked | Disallow: /\\*\\|\\<b\\>\\[x\\](y) | 2 | \\* |  |');
});
