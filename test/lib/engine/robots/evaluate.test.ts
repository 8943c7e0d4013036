import { expect, test } from 'vitest';
import { siteAccess } from '../../../../lib/engine/analysis/access.ts';
import { READINGS } from '../../../../lib/engine/robots/readings.ts';
import { evaluate, parse } from '../../../../lib/index.ts';

const verdict = (file, path, agent = 'TeaBot') => evaluate(parse(file), `https://example.com${path}`, agent);

test('a verdict names its reason, group, rule and delay', () => {
  expect(
    verdict('\ufeff# hello\r\nUser-Agent: teabot\rCrawl-delay: 2.5\nDisallow: /a # why\n', '/a/b'),
  ).toEqual({
    outcome: 'disallowed',
    reason: 'rule',
    rule: { kind: 'disallow', pattern: '/a', line: 4 },
    group: { agent: 'teabot', line: 2, via: 'name' },
    crawlDelay: 2.5,
    reading: 'rfc9309',
  });
});

test.each([
  ['the longest pattern, wildcards counted', 'Allow: /page\nDisallow: /*.htm', '/page.htm', 3],
  ['the encoded length', 'Allow: /*abcd\nDisallow: /é', '/éabcd', 3],
  ['the first of equals', 'Disallow: /a*\nDisallow: /*b', '/ab', 2],
  ['a bare question mark', 'Disallow: /*?$', '/list?#top', 2],
  ['no fragment', 'Disallow: /a$', '/a#top', 2],
  ['dot segments as a browser resolves them', 'Disallow: /b', '/a/%2e%2e/b', 2],
  ['no empty rule', 'Disallow:', '/', undefined],
  ['groups merged', 'Disallow: /a\nUser-agent: other\nDisallow: /\nUser-agent: *\nDisallow: /b', '/b', 6],
  [
    'a run that Sitemap does not end',
    'Sitemap: https://example.com/s\nUser-agent: other\nDisallow: /',
    '/',
    4,
  ],
  ['a run that an empty rule ends', 'Allow:\nUser-agent: other\nDisallow: /', '/', undefined],
])('the winner follows from %s', (_, rules, path, line) => {
  expect(verdict(`User-agent: *\n${rules}`, path).rule?.line).toBe(line);
});

test('a Crawl-delay belongs to the nearest run above it, and the largest counts', () => {
  const file =
    'User-agent: a\nCrawl-delay: 3\nCrawl-delay: 4\nUser-agent: b\nDisallow: /\nCrawl-delay: 9\nUser-agent: c\nCrawl-delay: 1e3';
  expect(['a', 'b', 'c'].map((agent) => verdict(file, '/', agent).crawlDelay)).toEqual([4, 9, null]);
});

test('reading stops at 512,000 bytes, and drops the line that the limit cuts', () => {
  const endingAt = (end) =>
    `User-agent: *\n#${'é'.repeat(1000)}${'x'.repeat(end - 2030)}\nDisallow: /abc\nDisallow: /z\n`;
  expect(verdict(endingAt(512_000), '/abc').outcome).toBe('disallowed');
  expect(verdict(endingAt(512_000), '/z').outcome).toBe('allowed');
  expect(verdict(endingAt(512_001), '/abc').outcome).toBe('allowed');
});

test('a byte that is not UTF-8 is reported as an escape', () => {
  expect(verdict('User-agent: *\nDisallow: /th\udce9', '/th%E9').rule.pattern).toBe('/th%E9');
});

test('misuse is an error that names the cause', () => {
  expect(() => evaluate(parse(''), 'example.com/a', 'a')).toThrow('neither an absolute URL');
  expect(() => evaluate(parse(''), '/a', 'a', 'toString')).toThrow('Unknown reading "toString"');
});

test.each([
  ['', 'open'],
  ['Disallow: /a', 'partly_closed'],
  ['Disallow: /', 'closed'],
  ['Disallow: /\nAllow: /robots.txt', 'closed'],
  ['Disallow: /\nAllow: /$', 'partly_closed'],
  ['Disallow: /\nAllow: /press/', 'partly_closed'],
  ['Disallow: /u\nDisallow: /$', 'partly_closed'],
  ['Disallow: /a\nAllow: /a', 'open'],
  ['Disallow: /a\nAllow: /a$', 'partly_closed'],
  ['Disallow: private', 'open'],
])('a site with %j is %s', (rules, access) => {
  expect(siteAccess(parse(`User-agent: *\n${rules}`), 'TeaBot', READINGS.rfc9309)).toBe(access);
});
