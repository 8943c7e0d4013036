import { describe, expect, test } from 'vitest';
import { judge } from '../../../../lib/net/snapshot/verdict.ts';
import { answering, bytesOf, failing, ORIGIN, snapshotOf, utf16 } from '../../../support/fakes.ts';

const READINGS = ['rfc9309', 'google', 'cautious', 'lenient'];
const LETTERS = { allowed: 'A', disallowed: 'D', unconfirmed: '?' };

const outcomes = (snapshot, path, agent = 'TeaBot') =>
  READINGS.map((reading) => LETTERS[judge(snapshot, ORIGIN + path, agent, reading).outcome]).join('');

const forAll = (rules) => `User-agent: *\n${rules}`;

// The four letters are the outcomes under rfc9309, google, cautious and lenient.
describe('a file, under each reading', () => {
  test.each([
    ['misspelled key', forAll('Dissalow: /a'), '/a', 'ADDD'],
    ['key with a suffix', forAll('DisallowAITraining: /a'), '/a', 'ADDD'],
    ['misspelled User-agent', 'useragent: *\nDisallow: /a', '/a', 'ADDD'],
    ['missing colon', forAll('Disallow /a'), '/a', 'ADDD'],
    ['missing colon, three words', forAll('Disallow /a b'), '/a', 'AAAA'],
    ['name with a version', 'User-agent: teabot/3\nDisallow: /', '/', 'DDDD'],
    ['name followed by a digit', 'User-agent: TeaBot2\nDisallow: /', '/', 'ADAA'],
    ['name followed by a hyphen', 'User-agent: TeaBot-News\nDisallow: /', '/', 'AAAA'],
    ['prefix of the name', 'User-agent: Tea\nDisallow: /', '/', 'AAAD'],
    ['only the longest prefix', 'User-agent: T\nDisallow: /\nUser-agent: Tea\nDisallow: /b', '/', 'AAAA'],
    ['star before white space', 'User-agent: * all\nDisallow: /', '/', 'DDDD'],
    ['star before a letter', 'User-agent: *bot\nDisallow: /', '/', 'AAAA'],
    ['raw non-ASCII', forAll('Disallow: /thé'), '/thé', 'DDDD'],
    ['lower-case hex in the rule', forAll('Disallow: /th%c3%a9'), '/th%C3%A9', 'DDDD'],
    ['lower-case hex in the URL', forAll('Disallow: /th%C3%A9'), '/th%c3%a9', 'DADD'],
    ['raw space', forAll('Disallow: /green tea'), '/green tea', 'DADD'],
    ['escaped unreserved', forAll('Disallow: /%74ea'), '/tea', 'DADD'],
    ['escaped reserved', forAll('Disallow: /a%2Fb'), '/a/b', 'AAAA'],
    ['%2A for a literal star', forAll('Disallow: /5%2A'), '/5*', 'DADD'],
    ['%2A is no wildcard', forAll('Disallow: /5%2A'), '/55', 'AAAA'],
    ['%24 for a literal dollar', forAll('Disallow: /us%24'), '/us$/1', 'DADD'],
    ['tie', forAll('Disallow: /a\nAllow: /a'), '/a', 'AADA'],
    ['robots.txt itself', forAll('Disallow: /'), '/robots.txt', 'ADAA'],
    ['index page', forAll('Disallow: /\nAllow: /a/index.htm'), '/a/', 'DADD'],
    ['part of a byte-order mark', '\udcef\udcbbUser-agent: *\nDisallow: /', '/', 'ADAA'],
    ['NUL', forAll('Disallow: /a\0b'), '/a', 'ADAA'],
    ['line over 16,663 bytes', forAll(`Disallow: /a${'*'.repeat(17_000)}b`), '/a', 'ADAA'],
    ['named group against *', `${forAll('Disallow: /')}\nUser-agent: TeaBot\nAllow: /`, '/', 'AADA'],
    ['UTF-16', utf16(forAll('Disallow: /')), '/', 'AA?D'],
    ['HTML', '<!doctype html><style>\nhost: none\n</style>', '/', 'AA?A'],
    ['blank', ' \r\n', '/', 'AAAA'],
    ['invalid byte, matched as a byte', forAll('Disallow: /th\udce9'), '/th%E9', 'DD?D'],
    ['invalid byte in a comment', forAll('Disallow: /a # th\udce9'), '/b', 'AAAA'],
  ])('%s', (_, file, path, expected) => {
    expect(outcomes(snapshotOf(bytesOf(file)), path)).toBe(expected);
  });

  test.each([
    ['MJ12bot', 'DADD'],
    ['archive.org_bot', 'DADD'],
    ['Screaming Frog SEO Spider', 'DADD'],
  ])('the name %s', (agent, expected) => {
    expect(outcomes(snapshotOf(`User-agent: ${agent}\nDisallow: /`), '/', agent)).toBe(expected);
  });

  test('Crawl-delay', () => {
    const delays = READINGS.map(
      (reading) => judge(snapshotOf(forAll('Crawl-delay: 30')), ORIGIN, 'TeaBot', reading).crawlDelay,
    );
    expect(delays).toEqual([30, null, 30, 10]);
  });
});

test.each([
  ['404', answering(404), 'AAAA'],
  ['403', answering(403), 'AA?A'],
  ['410', answering(410), 'AA?A'],
  ['429', answering(429), 'AD?A'],
  ['too many redirects', failing('too_many_redirects'), 'AA?A'],
  ['503', answering(503), 'DD?D'],
  ['network failure', failing('network'), 'DD?A'],
  ['timeout', failing('timeout'), 'DD?A'],
  ['no permission', failing('no_permission'), '????'],
  ['offline', failing('offline'), '????'],
  ['refused redirect', failing('refused'), '????'],
])('a fetch that gave %s, under each reading', (_, snapshot, expected) => {
  expect(outcomes(snapshot, '/')).toBe(expected);
});
