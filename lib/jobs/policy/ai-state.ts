import { closingRule } from '../../answers/findings/closed-crawlers.ts';
import { USE_FIELDS, waysOf } from '../../answers/report/ai-products.ts';
import type { ProductRow, SiteAnswer } from '../../answers/report/product-wording.ts';
import { catchAllOf } from '../../engine/analysis/access.ts';
import { PRODUCTS, type Product } from '../../engine/crawlers/products.ts';
import { AI_USES, type AiUse, crawlersFor } from '../../engine/crawlers/purposes.ts';
import type { Robots } from '../../engine/robots/parse.ts';
import { readingFor } from '../../engine/robots/readings.ts';
import { rulebookOf } from '../../engine/robots/structure.ts';
import type { Crawler } from '../../engine/robots/types.ts';
import { robotsOf, type Snapshot, wasFileRead } from '../../net/snapshot/snapshot.ts';
import type { Stance } from './ai-preferences.ts';

/** How a file treats the crawlers of one AI use, over the whole site. */
export interface UseState {
  /** Null if it does neither for all of them. */
  stance: Stance | null;
  /** They may fetch nothing. */
  closed: string[];
  /** A catch-all disallows them, but with exceptions. */
  limited: string[];
  open: string[];
}

export const isShutOut = (robots: Robots | null, crawler: Crawler): boolean =>
  catchAllOf(rulebookOf(robots, crawler, readingFor(crawler))) !== null;

const accessOf = (robots: Robots | null, crawler: Crawler): keyof Omit<UseState, 'stance'> =>
  !robots || !isShutOut(robots, crawler) ? 'open' : closingRule(robots, crawler) ? 'closed' : 'limited';

export function stateOfUse(robots: Robots | null, use: AiUse): UseState {
  const state: Omit<UseState, 'stance'> = { closed: [], limited: [], open: [] };
  for (const crawler of crawlersFor(use)) state[accessOf(robots, crawler)].push(crawler.token);
  const { length } = crawlersFor(use);
  return {
    ...state,
    stance: state.closed.length === length ? 'refuse' : state.open.length === length ? 'allow' : null,
  };
}

export function describeUseState({ stance, closed, limited, open }: UseState): string {
  if (stance) return stance === 'refuse' ? 'All blocked' : 'None blocked';
  const total = closed.length + limited.length + open.length;
  if (closed.length === 0) return `${limited.length} of ${total} may read only parts`;
  return `${closed.length} of ${total} blocked${limited.length > 0 ? `, ${limited.length} in part` : ''}`;
}

/** What a file lets each product do with the site as a whole. Pages may refuse more, by their tags. */
export function productsUnder(snapshot: Snapshot): ProductRow[] {
  const robots = robotsOf(snapshot);
  function answerOf(product: Product, use: AiUse): SiteAnswer {
    const ways = waysOf(product, use, robots, snapshot.fetchedAt).map((way) =>
      way.map((crawler) => accessOf(robots, crawler)),
    );
    if (ways.length === 0) return null;
    if (!wasFileRead(snapshot)) return 'unconfirmed';
    if (ways.some((way) => way.every((access) => access === 'open'))) return 'allowed';
    return ways.every((way) => way.includes('closed')) ? 'blocked' : 'parts';
  }
  return PRODUCTS.map(
    (product) =>
      ({
        name: product.name,
        ...Object.fromEntries(AI_USES.map((use) => [USE_FIELDS[use], answerOf(product, use)])),
      }) as ProductRow,
  );
}
