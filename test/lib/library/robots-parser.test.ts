import fc from 'fast-check';
import theirs from 'robots-parser';
import { expect, test } from 'vitest';
import ours from '../../../lib/library/robots-parser.ts';

const SITE = 'https://example.com';
const HOME = `${SITE}/robots.txt`;

const answersOf = (robots, url, agent) => [
  robots.isAllowed(url, agent),
  robots.isDisallowed(url, agent),
  robots.getMatchingLineNumber(url, agent),
  robots.getCrawlDelay(agent),
  robots.getSitemaps(),
  robots.getPreferredHost(),
];

test('on well-formed files, every method answers as robots-parser does', () => {
  const textOf = (...pieces) => fc.array(fc.constantFrom(...pieces), { maxLength: 4 }).map((a) => a.join(''));
  const rule = fc
    .tuple(
      fc.constantFrom('Allow', 'disallow'),
      textOf('a', 'b', '/', '*', '?a', 'é'),
      fc.constantFrom('', '$'),
    )
    .map(([key, path, end]) => `${key}: /${path}${end}`);
  const group = fc.tuple(
    fc.array(fc.constantFrom('User-agent: *', 'User-Agent: TeaBot', 'user-agent: other/2'), {
      minLength: 1,
      maxLength: 2,
    }),
    fc.array(rule, { minLength: 1, maxLength: 5 }),
    fc.subarray(['Crawl-delay: 1.5', '# note', '', 'Sitemap: /map.xml', 'Host: Example.com', 'Host: b.test']),
  );
  fc.assert(
    fc.property(
      fc.array(group, { maxLength: 4 }).map((groups) => groups.flat(2).join('\r\n')),
      textOf('a', 'b', '/', '?a', 'é', '#a'),
      fc.constantFrom('teabot', 'TeaBot/1.0', 'Other', 'Unknown', '*', '', undefined),
      (file, path, agent) =>
        void expect(answersOf(ours(HOME, file), `${SITE}/${path}`, agent)).toEqual(
          answersOf(theirs(HOME, file), `${SITE}/${path}`, agent),
        ),
    ),
    { seed: 15, numRuns: 3000 },
  );
});

test('a URL is valid for the same files as in robots-parser', () => {
  const urls = [
    ...['', '/a', ':443/a', ':8443/a', '.evil.test/a', '/../a', '/b'].map((rest) => SITE + rest),
    'HTTPS://EXAMPLE.COM/a',
    'https://bob:secret@example.com/a',
    'http://example.com/a',
    'http://example.com:80/a',
    'https://www.example.com/a',
    'https://bücher.test/a',
    'https://xn--bcher-kva.test/a',
    'ftp://example.com/a',
    '/a',
    'a',
    '',
    new URL(`${SITE}/a`),
  ];
  const file = 'User-agent: *\nDisallow: /a';
  for (const home of [...urls, 'http://['])
    for (const url of urls)
      expect(answersOf(ours(home, file), url), `${home} ${url}`).toEqual(answersOf(theirs(home, file), url));
});

test.each([undefined, null, ''])('%j is an empty file', (file) => {
  expect(answersOf(ours(HOME, file), `${SITE}/a`)).toEqual(answersOf(theirs(HOME, file), `${SITE}/a`));
});

test('isExplicitlyDisallowed counts only a group that names the crawler', () => {
  const robots = ours(HOME, 'User-agent: *\nDisallow: /\n\nUser-agent: TeaBot\nDisallow: /a');
  expect([
    robots.isExplicitlyDisallowed(`${SITE}/a`, 'TeaBot/1.0'),
    robots.isExplicitlyDisallowed(`${SITE}/b`, 'TeaBot/1.0'),
    robots.isExplicitlyDisallowed(`${SITE}/a`, 'Other'),
    robots.isExplicitlyDisallowed('https://other.test/a', 'TeaBot'),
  ]).toEqual([true, false, false, undefined]);
});

// The rows of docs/robots-parser.md, with our answer.
test.each([
  ['User-agent: TeaBot\nCrawl-delay: 1\nUser-agent: B\nDisallow: /', '/a', 'TeaBot', false],
  ['User-agent: *\nDisallow: /\nUser-agent: TeaBot', '/a', 'TeaBot', true],
  ['User-agent: *\nDisallow: /', '/robots.txt', 'TeaBot', true],
  ['User-agent: *\nDisallow: /%7Ebob', '/~bob', 'TeaBot', false],
  ['User-agent: *\nDisallow: /*?', '/a?', 'TeaBot', false],
  ...['[', ']', '|', '^'].map((char) => [
    `User-agent: *\nDisallow: /a?${char}`,
    `/a?${char}`,
    'TeaBot',
    false,
  ]),
  ['User-agent: *\nDisallow: /%2A', '/*', 'TeaBot', false],
  ['User-agent: *\nDisallow: /%24', '/$', 'TeaBot', false],
  ['User-agent: TeaBot*\nDisallow: /', '/a', 'TeaBot', false],
  ['User-agent: TeaBot\nDisallow: /', '/a', 'Mozilla/5.0 (compatible; TeaBot/1.0)', false],
  ['User-agent: *\nDisallow:\u00a0/a', '/a', 'TeaBot', true],
  [`User-agent: *\n${'#\n'.repeat(256_000)}Disallow: /`, '/a', 'TeaBot', true],
])('difference %#', (file, path, agent, isAllowed) => {
  expect([ours, theirs].map((parser) => parser(HOME, file).isAllowed(SITE + path, agent))).toEqual([
    isAllowed,
    !isAllowed,
  ]);
});

test.each([
  ['Crawl-delay: 10\nCrawl-delay: 1', 10, 1],
  ['Crawl-delay: -1', undefined, -1],
  ['Crawl-delay:', undefined, 0],
])('Crawl-delay differs for %j', (lines, ...delays) => {
  expect([ours, theirs].map((parser) => parser(HOME, `User-agent: *\n${lines}`).getCrawlDelay())).toEqual(
    delays,
  );
});

test('over every character, the two differ only where the manual says so', () => {
  const ascii = Array.from({ length: 94 }, (_, at) => String.fromCharCode(33 + at)).filter(
    (char) => !'#%'.includes(char),
  );
  const pieces = fc.constantFrom(
    ...ascii,
    ' x',
    'é',
    '😀',
    '\ud800',
    '\udc80',
    '%2A',
    '%24',
    '%7C',
    '%2f',
    '%C3%A9',
    '%',
  );
  const path = fc.array(pieces, { minLength: 1, maxLength: 3 }).map((some) => `/${some.join('')}`);
  // Characters that a URL leaves as they are and robots-parser escapes in a rule, and their escapes.
  const listed = /[[\]|^`{}\\]|%(?:2A|24|7C)|%(?![\da-f]{2})|%[3-7][\da-f]|\?$/i;
  fc.assert(
    fc.property(path, path, fc.boolean(), (pattern, other, isSame) => {
      const [file, url] = [`User-agent: *\nDisallow: ${pattern}`, SITE + (isSame ? pattern : other)];
      fc.pre(!listed.test(pattern) && !listed.test(url));
      expect(answersOf(ours(HOME, file), url)).toEqual(answersOf(theirs(HOME, file), url));
    }),
    { seed: 23, numRuns: 10_000 },
  );
});
