import { CATALOGUE } from '../../engine/crawlers/catalogue.ts';
import { customCrawler, findCrawler, sameToken } from '../../engine/crawlers/lookup.ts';
import { crawlersOf, findProduct } from '../../engine/crawlers/products.ts';
import { AI_USES, PURPOSE_LABELS, UNNAMED_CRAWLER } from '../../engine/crawlers/purposes.ts';
import type { KnownCrawler, Purpose } from '../../engine/crawlers/types.ts';

export const PURPOSES = Object.keys(PURPOSE_LABELS) as Purpose[];

/** Each company's name means its search crawler, and not its dozen others. */
const ENGINES: Record<string, string> = {
  google: 'Googlebot',
  bing: 'bingbot',
  microsoft: 'bingbot',
  apple: 'Applebot',
  baidu: 'Baiduspider',
  duckduckgo: 'DuckDuckBot',
  naver: 'Yeti',
  seznam: 'SeznamBot',
};

/** The crawlers that a name in a policy stands for: its own, a purpose's, a company's or a product's. Empty if it is unknown. */
export function crawlersCalled(name: string): KnownCrawler[] {
  const word = name.toLowerCase();
  const current = CATALOGUE.filter(({ status }) => status === 'active' || status === 'undocumented');
  const unnamed = customCrawler({ token: UNNAMED_CRAWLER });
  const [crawler, product] = [
    findCrawler(Object.hasOwn(ENGINES, word) ? (ENGINES[word] as string) : name),
    findProduct(name),
  ];
  if (word === '*') return [unnamed];
  if (/^(?:all|any|every(?:one|body)?)$/.test(word)) return [...current, unnamed];
  if (word === 'ai') return current.filter(({ purposes }) => AI_USES.some((use) => use === purposes[0]));
  if (PURPOSES.some((purpose) => purpose === word))
    return current.filter(({ purposes }) => purposes[0] === word);
  if (crawler) return [crawler];
  const operated = current.filter(({ operator }) => sameToken(operator, name));
  return operated.length > 0 || !product ? operated : AI_USES.flatMap((use) => crawlersOf(product, use));
}
