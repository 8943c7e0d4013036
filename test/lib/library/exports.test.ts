import { expect, test } from 'vitest';
import {
  aiAnswers,
  crawlers,
  evaluate,
  findCrawler,
  lint,
  parse,
  sitemaps,
  tidy,
} from '../../../lib/index.ts';

const FILE = 'User-agent: MyBot\nDisallow: /a\nDisallow: /a\n';

test.each([
  'MyBot/1.0',
  ' mybot ',
  'MyBot 1.0',
  'MyBot v2',
  'MyBot (research crawler; +https://example.com/bot)',
  'MyBot +https://example.com/bot',
  'MyBot/1.0 (compatible; OtherBot/2)',
  'Mozilla/5.0 (compatible; MyBot/1.0; +https://example.com/bot)',
  'Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 Chrome/130.0 Safari/537.36 MyBot/1.0',
  { token: 'MyBot/1.0' },
])('%j is the crawler MyBot', (crawler) => {
  for (const reading of ['rfc9309', 'google', 'cautious', 'lenient'])
    expect(evaluate(parse(FILE), '/a', crawler, reading).group?.via).toBe('name');
});

test.each(['NotMyBot/1.0', 'OtherBot/1.0 (like MyBot)', 'Mozilla/5.0 (X11; Linux) Gecko/2010 Firefox/153.0'])(
  '%j is not',
  (crawler) => expect(evaluate(parse(FILE), '/a', crawler).group).toBeNull(),
);

test.each(['Googlebot', 'bingbot', 'Applebot', 'GPTBot', 'ClaudeBot', 'CCBot', 'YandexBot', 'DuckDuckBot'])(
  'the header that %s sends finds its group',
  (token) => {
    const { userAgent } = crawlers.find((crawler) => crawler.token === token);
    expect(evaluate(parse(`User-agent: ${token}\nDisallow: /`), '/', userAgent).outcome).toBe('disallowed');
  },
);

test('a crawler that the catalogue lacks is named as the mistake', () => {
  expect(() => evaluate(parse(FILE), '/', findCrawler('MyBot'))).toThrow('A crawler is a name');
});

test('a file may be text, a buffer or any view of one', async () => {
  const buffer = await new Response(FILE).arrayBuffer();
  const padded = new TextEncoder().encode(`##${FILE}`);
  for (const input of [buffer, Buffer.from(FILE), new DataView(padded.buffer, 2)]) {
    expect(evaluate(parse(input), '/a', 'MyBot').rule?.line).toBe(2);
    expect(lint(input)).toEqual(lint(FILE));
    expect(tidy(input).edits).toHaveLength(1);
  }
  expect(() => parse(new Response(FILE).text())).toThrow('Expected text or bytes, but got [object Promise].');
});

test('a file gives its sitemaps, each once', () => {
  expect(sitemaps(parse('Sitemap: https://a.test/1\nsitemap:\nSITEMAP: /2 # old\nSitemap: /2'))).toEqual([
    'https://a.test/1',
    '/2',
  ]);
});

test('a file gives the three AI answers for a URL', () => {
  const robots = parse('User-agent: *\nContent-Usage: /paid/ train-ai=n\nDisallow: /cart');
  const answers = (url) => aiAnswers(robots, url).map(({ use, answer }) => `${use} ${answer}`);
  expect(answers()).toEqual(['ai-training unstated', 'ai-search unstated', 'user-fetch unstated']);
  expect(answers('https://example.com/paid/1')[0]).toBe('ai-training no');
  expect(answers('/cart')[2]).toBe('user-fetch no');
});
