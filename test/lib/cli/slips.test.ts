import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { meantCrawler } from '../../../lib/engine/crawlers/misspelling.ts';
import { aiAnswers, compare, evaluate, sitemaps } from '../../../lib/index.ts';
import { newsOf } from '../../../lib/jobs/sites/news.ts';
import { localSnapshot } from '../../../lib/net/snapshot/snapshot.ts';
import { runFaked, scratchFolder } from '../../support/command.ts';

const FILE = 'User-agent: *\nDisallow: /cart\nDisallow: /cart/x\n\nUser-agent: GPTBot\nDisallow: /\n';
const logLine = (status) =>
  `192.0.2.1 - - [25/Dec/2026:10:00:00 +0000] "GET /cart HTTP/1.1" ${status} 10 "-" "Googlebot/2.1"\n`;
const FILES = {
  'robots.txt': FILE,
  'open.txt': 'User-agent: *\nDisallow:',
  'robots.gz': gzipSync(FILE),
  'utf16.txt': Buffer.from(`\ufeff${FILE}`, 'utf16le'),
  'table.csv': 'Address,Title\nhttps://example.com/a,A\n',
  'empty.txt': '',
  'access.log': [200, 200, 301, 404, 500].map(logLine).join(''),
  'faked.log': logLine(200).replace('192.0.2.1', '93.184.216.34'),
  'googlebot.json': '{"prefixes": [{"ipv4Prefix": "66.249.64.0/27"}]}',
  'stance.yaml': 'version: 1\nai: { training: disallow }',
  'name.yaml': 'version: 1\nexpect: [{ crawlers: [GTPBot], allowed: [/] }]',
  'list.yaml': 'version: 1\nexpect:\n  - allowed: /x, /cart',
};

async function run(line, site) {
  const at = scratchFolder(FILES);
  const result = await runFaked(
    line.split(' ').map((word) => (word in FILES ? at(word) : word)),
    { site },
  );
  return { ...result, all: result.stdout + result.stderr };
}

test.each([
  ['check /cart --robots robots.gz', 0, 'is compressed with gzip'],
  ['check /cart --robots table.csv', 0, 'no line that crawlers understand'],
  ['diff robots.gz empty.txt', 0, 'Before: robots.txt is compressed'],
  ['init robots.gz', 0, 'is compressed with gzip'],
  ['logs access.log --robots utf16.txt', 0, 'saved as UTF-16'],
  ['logs access.log --robots robots.txt --draft utf16.txt --csv', 0, 'saved as UTF-16'],
  ['logs access.log --robots robots.txt --draft open.txt', 0, 'It allows 5 requests that the file disallows'],
  ['logs access.log --robots robots.txt', 0, '200 (2), 301 (1), 404 (1), other (1)'],
  ['logs access.log --robots robots.txt --history open.txt', 2, 'open.txt. The file is not valid JSON'],
  [
    'logs faked.log --robots robots.txt --ranges googlebot.json',
    0,
    'Every bot’s request failed the address check',
  ],
  ['check / --robots robots.txt --agent Googelbot', 0, 'Did you mean Googlebot?'],
  ['diff robots.txt robots.txt --agent GTPBot', 0, 'Did you mean GPTBot?'],
  ['test robots.txt --policy name.yaml', 2, 'Did you mean “GPTBot”?'],
  ['test robots.txt --policy stance.yaml', 2, 'Use “allow” or “refuse”.'],
  ['test robots.txt --policy list.yaml', 2, 'is not one path'],
  ['lint open.txt --ignore bogus', 0, 'no finding has that id'],
  ['init robots.txt --policy /no/such/folder/policy.yaml', 2, 'there is no such folder'],
])('%s exits %i, and says “%s”', async (line, code, words) => {
  expect(await run(line)).toMatchObject({ code, all: expect.stringContaining(words) });
});

test.each(['sites empty.txt', 'diff robots.txt open.txt --urls empty.txt'])(
  '%s fails before any answer',
  async (line) => {
    expect(await run(line)).toMatchObject({ code: 2, stdout: '', stderr: 'error: The list holds no URL.\n' });
  },
);

test('tidy does not say that it keeps a rule that it removes', async () => {
  const { stdout } = await run('tidy robots.txt --check --urls table.csv');
  expect(stdout.match(/:\d+(?=: .*It is kept)/g)).toEqual([':2']);
});

test('a missing file is named by the URL that was asked for', async () => {
  const { stdout } = await run('lint https://example.com/prod.txt', {
    'https://example.com/prod.txt': { status: 404 },
  });
  expect(stdout).toContain('There is no file at /prod.txt');
  expect((await run('lint https://example.com/raw/robots')).stderr).toContain(
    'Reading https://example.com/robots.txt',
  );
});

test('a redirect loop is one cause, and leads to no page', async () => {
  const { stdout } = await run('inspect https://example.com/loop', {
    'https://example.com/loop': { status: 302, headers: { location: '/loop' } },
  });
  expect(stdout).toContain('It redirects in a loop');
  expect(stdout).not.toContain('You were redirected');
});

test.each([
  ['Googlbt', 'Googlebot'],
  ['bignbot', 'bingbot'],
  ['TeaBot', undefined],
  ['MetaBot', undefined],
  ['omgili', undefined],
])('%s is taken for a misspelling of %s', (name, meant) => {
  expect(meantCrawler(name)).toBe(meant);
});

test('the news of a change leaves no effect uncounted', () => {
  const [before, after] = [FILE, 'User-agent: *\nDisallow: /cart\nDisallow: /tmp'].map((text) =>
    localSnapshot('https://example.com', new TextEncoder().encode(text), 0),
  );
  expect(newsOf(before, after)).toMatch(/\/tmp.*\. And 1 more change\.$/);
  expect(newsOf(before, after, 10)).toMatch(/\/tmp.*opens.*GPTBot/);
});

test('the news of a comparison that was cut short says that there may be more', () => {
  const groups = Array.from({ length: 3000 }, (_, index) => `User-agent: bot${index}\nDisallow: /a\n`).join(
    '',
  );
  const [before, after] = ['/a', '/b'].map((path) =>
    localSnapshot(
      'https://example.com',
      new TextEncoder().encode(`${groups}User-agent: *\nDisallow: ${path}`),
      0,
    ),
  );
  expect(newsOf(before, after)).toMatch(/There may be others\.$/);
});

test('text in place of a parsed file is refused by name', () => {
  for (const call of [
    () => evaluate(FILE, '/', 'a'),
    () => compare(FILE, FILE, 'a'),
    () => sitemaps(FILE),
    () => aiAnswers(FILE),
  ])
    expect(call).toThrow('Expected the result of parse().');
});
