import fc from 'fast-check';
import { expect, test } from 'vitest';
import { siteAccess } from '../../../../lib/engine/analysis/access.ts';
import { compare } from '../../../../lib/engine/analysis/compare.ts';
import { evaluate } from '../../../../lib/engine/robots/evaluate.ts';
import { parse } from '../../../../lib/engine/robots/parse.ts';
import { READING_NAMES, READINGS } from '../../../../lib/engine/robots/readings.ts';

const forAll = (lines) => parse(`User-agent: *\n${lines}`);
const examples = (before, after, reading) => {
  const { complete, changes } = compare(forAll(before), forAll(after), 'TeaBot', reading);
  return complete ? changes.map(({ example }) => example) : 'incomplete';
};

test.each([
  ['Disallow: /*.pdf$', 'Disallow: /*.pdf$\nAllow: /downloads/', ['/downloads/x.pdf']],
  ['Disallow: /a', 'Disallow: /a*\nDisallow: /ab', []],
  ['Disallow: /', 'Disallow: *', []],
  ['Disallow: /a$', 'Disallow: /a', ['/ax']],
  ['', 'Disallow: /robots.txt$', []],
  ['', 'Disallow: /robots.txt$', ['/robots.txt'], 'google'],
  ['Disallow: /%7Ea', 'Disallow: /~a', []],
  ['Disallow: /%7Ea', 'Disallow: /~a', ['/~a', '/%7Ea'], 'google'],
  ['Disallow: /a/', 'Disallow: /a/\nAllow: /a/index.html', ['/a/index.html'], 'google'],
  ['Disallow: /a', 'Disallow: /a\nAllow: /a', [], 'cautious'],
  // A browser sends neither a dot segment nor a space, except that a query may hold the first.
  ['', 'Disallow: /a/../b', []],
  ['', 'Disallow: /*/../b', ['/x?x/../b']],
  ['', 'Disallow: /a b', [], 'google'],
])('from %j to %j, %j flip', (before, after, paths, reading) => {
  expect(examples(before, after, reading)).toEqual(paths);
});

test('a file that has a rule for every character still gets a proof', () => {
  const characters = Array.from({ length: 94 }, (_, index) => String.fromCharCode(33 + index)).filter(
    (char) => char !== '#',
  );
  const allowing = (chars) => chars.map((char) => `Allow: /a*${char === '*' ? '%2A' : char}*`).join('\n');
  const flips = (rules) => examples(rules, `${rules}\nAllow: /a$\nDisallow: /a`);
  expect(flips(allowing(characters))).toEqual([]);
  expect(flips(allowing(characters.filter((char) => char !== 'Q')))).toEqual(['/aQ']);
});

test('past its budget it says that it is not complete', () => {
  const rules = (kind, letter) =>
    Array.from({ length: 3000 }, (_, index) => `${kind}: /*${letter}${index}*${letter}`).join('\n');
  const { complete, changes } = compare(
    forAll(rules('Allow', 'a')),
    forAll(rules('Disallow', 'b')),
    'TeaBot',
  );
  expect([complete, changes.length > 0]).toEqual([false, true]);
});

const PIECES = ['a', 'b', '/', '?', '%61', '.'];
const pathsOf = (length) =>
  length === 0
    ? ['/']
    : ['/', ...pathsOf(length - 1).flatMap((path) => [...PIECES, 'z'].map((piece) => path + piece))];
const PATHS = [...pathsOf(4), '/robots.txt', '/index.htm', '/a/index.htm'];
const pattern = fc
  .tuple(
    fc.constantFrom('/', '/', '/', '*'),
    fc.array(fc.constantFrom(...PIECES, 'a', '*', '*'), { maxLength: 3 }),
    fc.constantFrom('', '', '', '$', 'index.htm'),
  )
  .map((parts) => parts.flat().join(''));
const line = fc.oneof(
  {
    arbitrary: fc
      .tuple(fc.constantFrom('Allow', 'Allow', 'Disallow', 'Disallow', 'Disalow'), pattern)
      .map((parts) => parts.join(': ')),
    weight: 12,
  },
  {
    arbitrary: fc.constantFrom(
      'User-agent: TeaBot',
      'User-agent: TeaBot',
      'User-agent: *',
      'User-agent: Tea',
    ),
    weight: 3,
  },
);
const edit = fc.array(fc.tuple(line, fc.constantFrom('both', 'both', 'both', 'old', 'new')), {
  maxLength: 11,
  size: 'max',
});
const pairOf = ({ before, after }) => `${before.rule?.line} ${after.rule?.line}`;

test.each(READING_NAMES)('in the %s reading it agrees with trying every short path', (reading) => {
  const property = fc.property(edit, fc.nat(19), (lines, luck) => {
    const fileWithout = (other) =>
      forAll(lines.flatMap(([text, side]) => (side === other ? [] : [text])).join('\n'));
    const [old, now] = [luck === 0 ? parse('<html>') : fileWithout('new'), fileWithout('old')];
    const verdictsAt = (path) => ({
      before: evaluate(old, path, 'TeaBot', reading),
      after: evaluate(now, path, 'TeaBot', reading),
    });
    const { complete, changes } = compare(old, now, 'TeaBot', reading);
    const told = changes.map(pairOf);
    expect([complete, new Set(told).size]).toEqual([true, told.length]);
    for (const change of changes) {
      expect(change).toEqual({ example: change.example, ...verdictsAt(change.example) });
      expect(change.before.outcome).not.toBe(change.after.outcome);
    }
    const all = PATHS.map(verdictsAt);
    expect(
      all.filter((each) => each.before.outcome !== each.after.outcome && !told.includes(pairOf(each))),
    ).toEqual([]);

    const access = siteAccess(now, 'TeaBot', READINGS[reading]);
    const outcomes = new Set(
      all.filter((_, index) => PATHS[index] !== '/robots.txt').map(({ after }) => after.outcome),
    );
    if (access !== 'partly_closed')
      expect([...outcomes]).toEqual([access === 'open' ? 'allowed' : 'disallowed']);
  });
  fc.assert(property, { seed: 9309, numRuns: 400 });
});
