import { engineName } from '../../answers/diagnosis/summary.ts';
import { groupBy } from '../../base/text/group-by.ts';
import { count, formatNumber, listOf } from '../../base/text/phrases.ts';
import { crawlerNamed } from '../../engine/crawlers/lookup.ts';
import { MAIN_PRODUCTS, productOf } from '../../engine/crawlers/products.ts';
import { type AiUse, TRAINING_TOKEN } from '../../engine/crawlers/purposes.ts';

const FEW = 3;
const USES: Record<AiUse, string> = {
  'ai-training': 'training',
  'ai-search': 'answers',
  'user-fetch': 'opening pages',
};

export const crawlerName = (token: string): string => (token === '*' ? 'any unnamed crawler' : token);

/** "Googlebot and 54 more", for the head of a column. */
export function crawlersInBrief(tokens: readonly string[]): string {
  const names = tokens.map(crawlerName);
  return names.length <= FEW ? listOf(names) : `${names[0]} and ${formatNumber(names.length - 1)} more`;
}

function knownAs(token: string): string {
  const name = productOf(token)?.name ?? engineName(token);
  return token === TRAINING_TOKEN.token
    ? 'AI training in general'
    : name === token
      ? crawlerName(token)
      : `${name} (${token})`;
}

/** As people know them: "Google, Bing, ChatGPT and 50 other crawlers". A product that is hit only in part says in which. */
export function audienceOf(tokens: readonly string[]): string {
  if (tokens.length <= FEW) return listOf(tokens.map(knownAs));
  const engines = tokens.filter((token) => engineName(token) !== token).slice(0, FEW);
  const products = MAIN_PRODUCTS.flatMap((product) => {
    const own = [...new Set(Object.values(product.tokens).flat())].filter(
      (token) => productOf(token) === product,
    );
    const hit = own.filter((token) => tokens.includes(token));
    const uses =
      hit.length < own.length || own.length === 1
        ? listOf([...new Set(hit.map((token) => USES[crawlerNamed(token).purposes[0] as AiUse]))])
        : '';
    return hit.length > 0 ? { name: product.name, hit, uses } : [];
  });
  const names = [
    ...engines.map(engineName),
    ...[...groupBy(products, ({ uses }) => uses)].flatMap(([uses, some]) =>
      uses
        ? `${listOf(
            some.map(({ name }) => name),
            6,
          )} (${uses})`
        : some.map(({ name }) => name),
    ),
  ];
  const others = tokens.length - engines.length - products.flatMap(({ hit }) => hit).length;
  if (names.length === 0) return listOf(tokens.map(knownAs), FEW + 1);
  return listOf([...names, ...(others > 0 ? [count(others, 'other crawler')] : [])], 12);
}
