import { expect, test } from 'vitest';
import { changeKind } from '../../../lib/changes/change-kind.ts';
import { findFlips } from '../../../lib/changes/flips.ts';
import { answering, ORIGIN, snapshotOf } from '../../support/fakes.ts';

const flipsOf = (before, after, urls = []) =>
  findFlips({
    before: typeof before === 'string' ? snapshotOf(before) : before,
    after: snapshotOf(after),
    urls,
    chosen: [],
    reading: null,
  });
const summary = ({ groups }) =>
  groups.map(({ tokens, flips }) => [
    tokens.length > 3 ? 'many' : tokens.join(),
    ...flips.map(({ path, after }) => `${path} ${after.outcome}`),
  ]);

test('example paths speak before any URL is given, newly blocked first', () => {
  const before = 'User-agent: GPTBot\nDisallow: /old\nUser-agent: TeaBot\nDisallow: /a';
  const after = 'User-agent: GPTBot\nDisallow:\nUser-agent: TeaBot\nDisallow: /*.pdf$';
  expect(summary(flipsOf(before, after))).toEqual([
    ['TeaBot', '/x.pdf disallowed', '/a allowed'],
    ['GPTBot', '/old allowed'],
  ]);
});

test('a new named group shows the * rules that it drops, for its followers too', () => {
  const before = 'User-agent: *\nDisallow: /admin';
  const [group] = flipsOf(before, `${before}\nUser-agent: Googlebot\nDisallow:`).groups;
  expect(group.tokens).toEqual(expect.arrayContaining(['Googlebot', 'Googlebot-News', 'Applebot']));
  expect(group.tokens).not.toContain('GoogleOther');
  expect(group.flips).toMatchObject([
    { path: '/admin', isExample: true, before: { rule: { line: 2 } }, after: { outcome: 'allowed' } },
  ]);
});

test('the user’s URLs come before examples, also against a missing file', () => {
  const { groups } = flipsOf(answering(404), 'User-agent: *\nDisallow: /a', [
    `${ORIGIN}/about`,
    `${ORIGIN}/b`,
  ]);
  expect(groups[0].flips.map(({ path, isExample }) => [path, isExample])).toEqual([
    ['/about', false],
    ['/a', true],
  ]);
});

test('one changed rule is found among more than the limit', () => {
  const rules = `User-agent: *\n${Array.from({ length: 3000 }, (_, index) => `Disallow: /${index}/`).join('\n')}`;
  const flips = flipsOf(rules, `${rules}\nDisallow: /last`);
  expect([summary(flips), flips.untriedRules]).toEqual([[['many', '/last disallowed']], 1001]);
});

test('a changed delay is reported for those that would obey it', () => {
  const { groups } = flipsOf('User-agent: *\nCrawl-delay: 1', 'User-agent: *\nCrawl-delay: 9');
  expect(groups).toMatchObject([
    { delay: { before: 1, after: 9 }, tokens: expect.not.arrayContaining(['Googlebot']) },
  ]);
});

const FILE = 'User-agent: a\nCrawl-delay: 1\nDisallow: /1\nDisallow: /2\nUser-agent: b\nDisallow: /3';

test.each([
  ['none', FILE],
  ['comments', `# hello\r\n${FILE.replace('Disallow: /1', 'disallow:/1 # one')}\n\n`],
  ['order', 'User-agent: b\nDisallow: /3\nUser-agent: a\nDisallow: /2\nDisallow: /1\nCrawl-delay: 1'],
  ['substance', 'User-agent: a\nCrawl-delay: 1\nDisallow: /1\nUser-agent: b\nDisallow: /2\nDisallow: /3'],
  ['substance', 'User-agent: a\nDisallow: /1\nDisallow: /2\nUser-agent: b\nCrawl-delay: 1\nDisallow: /3'],
  ['substance', FILE.replace('Disallow: /3', 'Disalow: /3')],
])('a change of %s is told as such (%#)', (kind, after) => {
  expect(changeKind(snapshotOf(FILE), snapshotOf(after))).toBe(kind);
});
