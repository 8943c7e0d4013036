import { crawlerNamed } from '../../lib/engine/crawlers/lookup.ts';
import { userAgentOf } from '../../lib/engine/crawlers/user-agent.ts';
import { DAY } from '../../lib/net/snapshot/freshness.ts';
import { randomFrom } from '../support/random.ts';

const BROWSERS = Array.from(
  { length: 40 },
  (_, index) =>
    `Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/${110 + index}.0.0.0 Safari/537.36`,
);

/** Addresses come from the ranges that are set aside for documentation. */
export const DEMO_RANGES = JSON.stringify({ prefixes: [{ ipv4Prefix: '192.0.2.0/24' }] });

const BOTS: [token: string, share: number, obeys: boolean, network?: string][] = [
  ['Googlebot', 9, true],
  ['Googlebot', 1, false, '203.0.113'],
  ['bingbot', 4, true],
  ['OAI-SearchBot', 3, true],
  ['PerplexityBot', 2, true],
  ['ChatGPT-User', 1, false],
  ['Bytespider', 3, false],
  ['Amazonbot', 4, true],
  ['AhrefsBot', 2, true],
  ['TeaWatchBot', 1, true],
];
const TURNS = BOTS.flatMap(([token, share, obeys, network = '192.0.2']) =>
  Array.from({ length: share }, () => ({ agent: userAgentOf(crawlerNamed(token)), obeys, network })),
);
const OPEN = ['/', '/press/', '/shop/oolong', '/journal', '/robots.txt'];
const CLOSED = ['/shop/cart', '/account/orders', '/shop/?sort=price'];

/** Combined log lines for 30 days up to `end`. Three in ten are bots', and ask for up to `products` distinct URLs. */
export function* demoLog(lines: number, end: number, products = 200): Generator<string> {
  const random = randomFrom(lines);
  const pick = <Item>(items: Item[]): Item => items[random(items.length)] as Item;
  for (let line = 0; line < lines; line++) {
    const [, day, month, year, clock] = new Date(end - 30 * DAY * (1 - line / lines))
      .toUTCString()
      .split(' ');
    const bot = random(10) < 3 ? pick(TURNS) : null;
    const path =
      bot?.obeys === false && random(3) === 0
        ? pick(CLOSED)
        : random(8) === 0
          ? pick(OPEN)
          : `/shop/tea-${random(products)}`;
    const [status, bytes] =
      random(25) === 0 && path !== '/robots.txt' ? [404, 512] : [200, 20_000 + random(90_000)];
    yield `${bot?.network ?? '198.51.100'}.${random(250) + 1} - - [${day}/${month}/${year}:${clock} +0000] "GET ${path} HTTP/1.1" ${status} ${bytes} "-" "${bot?.agent ?? pick(BROWSERS)}"\n`;
  }
}
