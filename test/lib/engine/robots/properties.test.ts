import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeText, encodeText } from '../../../../lib/base/text/encoding.ts';
import { pathOf } from '../../../../lib/base/url/parse.ts';
import { findPart } from '../../../../lib/engine/robots/internal/search.ts';
import { evaluate, parse } from '../../../../lib/index.ts';

const holds = (property, numRuns) => fc.assert(property, { seed: 9309, numRuns });
const from = (pieces, maxLength) =>
  fc.array(fc.constantFrom(...pieces), { maxLength, size: 'max' }).map((parts) => `/${parts.join('')}`);

const rule = fc.record({
  kind: fc.constantFrom('allow', 'disallow'),
  pattern: from(['a', 'b', 'abab', 'bbba', '/', '*', '$', '?'], 5),
});
const path = from(['a', 'b', 'abab', 'bbba', '/', '*', '$', '?'], 8);

/** Tries every length for every wildcard. */
function naiveMatch(pattern, text) {
  if (pattern === '') return true;
  if (pattern === '$') return text === '';
  if (pattern[0] === '*')
    return naiveMatch(pattern.slice(1), text) || (text !== '' && naiveMatch(pattern, text.slice(1)));
  return pattern[0] === text[0] && naiveMatch(pattern.slice(1), text.slice(1));
}

function naiveLine(rules, text, tie) {
  const matching = rules
    .map((each, index) => ({ ...each, line: index + 2 }))
    .filter(({ pattern }) => naiveMatch(pattern, text));
  return matching.sort(
    (a, b) => b.pattern.length - a.pattern.length || (b.kind === tie) - (a.kind === tie),
  )[0]?.line;
}

function agreesWithNaive(rules, paths) {
  const robots = parse(
    `User-agent: *\n${rules.map(({ kind, pattern }) => `${kind}: ${pattern}`).join('\n')}`,
  );
  for (const [reading, tie] of Object.entries({ rfc9309: 'allow', google: 'allow', cautious: 'disallow' })) {
    for (const text of paths) {
      expect(evaluate(robots, `https://example.com${text}`, 'a', reading).rule?.line).toBe(
        naiveLine(rules, text, tie),
      );
    }
  }
}

test('the matcher agrees with a naive one', () => {
  holds(
    fc.property(
      fc.array(rule, { maxLength: 6 }),
      fc.array(path, { minLength: 3, maxLength: 6 }),
      agreesWithNaive,
    ),
    2000,
  );
});

test('so does the index, which large groups get once they are asked often', () => {
  holds(
    fc.property(
      fc.array(rule, { minLength: 80, maxLength: 120 }),
      fc.array(path, { minLength: 250, maxLength: 300 }),
      agreesWithNaive,
    ),
    40,
  );
});

test('the search in a long path that is asked often finds what indexOf finds', () => {
  const pieces = ['a', 'a'.repeat(17), 'b', '/'];
  const search = fc.tuple(from(pieces, 5), fc.nat(700));
  holds(
    fc.property(from(pieces, 120), fc.array(search, { minLength: 600, maxLength: 600 }), (text, searches) => {
      const answers = (find) =>
        searches.map(([part, start]) => find(part.slice(1), start % (text.length + 1)));
      expect(answers((part, start) => findPart(text, part, start))).toEqual(
        answers((part, start) => text.indexOf(part, start)),
      );
    }),
    500,
  );
});

test('the shortcut past the URL parser gives what the parser gives', () => {
  holds(
    fc.property(
      from(['a', '.', '/', '%2e', '%2E', '?', '#', "'", ' ', '\\', 'é', '%', '^', '\t'], 8),
      (text) => {
        const { href, origin } = new URL(`https://example.com${text}`);
        expect(pathOf(`https://example.com${text}`)).toBe(href.slice(origin.length).split('#')[0]);
      },
    ),
    5000,
  );
});

test('any bytes survive being decoded and encoded', () => {
  const bytes = fc.array(
    fc.oneof(
      fc.integer({ min: 0, max: 255 }).map((byte) => [byte]),
      fc.constantFrom([0xc3, 0xa9], [0xf0, 0x9f, 0x8d, 0xb5], [0xed, 0xb3, 0xa9], [0xef, 0xbb, 0xbf]),
    ),
  );
  holds(
    fc.property(bytes, (parts) => {
      const original = new Uint8Array(parts.flat());
      expect(encodeText(decodeText(original))).toEqual(original);
    }),
    3000,
  );
});
