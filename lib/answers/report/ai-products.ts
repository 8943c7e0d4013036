import { crawlerNamed } from '../../engine/crawlers/lookup.ts';
import { crawlersOf, fetchersOf, PRODUCTS, type Product } from '../../engine/crawlers/products.ts';
import { AI_USES, type AiUse, TRAINING_TOKEN } from '../../engine/crawlers/purposes.ts';
import type { KnownCrawler } from '../../engine/crawlers/types.ts';
import type { Robots } from '../../engine/robots/parse.ts';
import { crawlerRules } from '../../engine/robots/structure.ts';
import type { Outcome, Rule } from '../../engine/robots/types.ts';
import { wasFileRead } from '../../net/snapshot/snapshot.ts';
import { judge } from '../../net/snapshot/verdict.ts';
import type { FirewallResult } from '../diagnosis/types.ts';
import type { SignalSources, Statement } from '../signals/ai/statement.ts';
import { resolveIndexing } from '../signals/indexing.ts';
import { readPageRules } from '../signals/page-rules.ts';
import type { ReportInput } from './input.ts';

/** Null where the product has no such control. */
export type ProductAnswer = 'allowed' | 'blocked' | 'unconfirmed' | null;

export const USE_FIELDS = {
  'ai-training': 'training',
  'ai-search': 'search',
  'user-fetch': 'userFetch',
} as const;

type UseField = (typeof USE_FIELDS)[AiUse];

/** What one answer rests on. */
export interface ProductEvidence {
  crawlers: { token: string; outcome: Outcome; rule: Rule | null }[];
  /** The page's tags and headers that the product reads. */
  tags: Pick<Statement, 'written' | 'meaning' | 'says'>[];
  /** What was not seen, and could block it. */
  unseen: 'robots' | 'page' | null;
  /** Its operator does not promise to obey robots.txt. */
  mayIgnoreRobots: boolean;
  /** Empty until the firewall has been tested. It is a hint, and never changes the answer. */
  firewall: FirewallResult[];
  note: string | null;
}

export interface ProductReport extends Record<UseField, ProductAnswer> {
  name: string;
  evidence: Record<UseField, ProductEvidence>;
}

/** The ways in which a product gets a page for one use. Any one of a way's tokens can close it. */
export function waysOf(product: Product, use: AiUse, robots: Robots | null, now: number): KnownCrawler[][] {
  const readsToken =
    use === 'ai-training' &&
    now >= Date.parse(product.readsTrainingTokenFrom ?? '') &&
    Boolean(robots && crawlerRules(robots, TRAINING_TOKEN));
  return crawlersOf(product, use).map((crawler) => {
    // A training crawler's own group comes before the shared token. A search crawler's says nothing of training.
    const hasOwnSay =
      crawler.purposes[0] === use && robots && crawlerRules(robots, crawler)?.applied.via === 'name';
    const fetchers = fetchersOf(product, use).filter(
      ({ purposes }) => !crawler.fetches && purposes.includes(use),
    );
    return [crawler, ...fetchers, ...(readsToken && !hasOwnSay ? [TRAINING_TOKEN] : [])];
  });
}

function tagsFor(
  { tags }: Product,
  use: AiUse,
  { page, now }: SignalSources,
  statements: Statement[],
): Pick<ProductEvidence, 'tags'> & { wereSeen: boolean } {
  if (!tags?.uses.includes(use)) return { tags: [], wereSeen: true };
  const reader = crawlerNamed(tags.reader);
  const { state, decidedBy } = resolveIndexing(page, readPageRules(page), reader, now);
  const own = statements
    .filter((each) => each.signal === 'page-rule' && each.use === use && each.audience === reader.operator)
    .map(({ written, meaning, says, committed, isNotReadYet }) =>
      isNotReadYet ? { written, meaning: committed, says: 'note' as const } : { written, meaning, says },
    );
  const noindex = decidedBy &&
    use === 'ai-search' && {
      written: decidedBy.written,
      meaning: 'Its answers come from the search index, which this keeps the page out of.',
      says: 'no' as const,
    };
  return { tags: noindex ? [noindex, ...own] : own, wereSeen: state !== 'unconfirmed' };
}

/** What each product may do with one page, by every control that it reads. */
export function reportOnProducts(
  input: ReportInput,
  sources: SignalSources,
  statements: Statement[],
): ProductReport[] {
  const { snapshot, url, reading, evidence, now } = input;

  function cellOf(product: Product, use: AiUse): [ProductAnswer, ProductEvidence] {
    const { tags, wereSeen } = tagsFor(product, use, sources, statements);
    const isPermitted = tags.some(({ says }) => says === 'yes');
    const ways = waysOf(product, use, sources.robots, now).map((way) =>
      way
        .filter((crawler) => crawler !== TRAINING_TOKEN || !isPermitted)
        .map((crawler) => {
          const { outcome, rule } = judge(snapshot, url, crawler, reading);
          return { token: crawler.token, outcome: wasFileRead(snapshot) ? outcome : 'unconfirmed', rule };
        }),
    );
    const crawlers = ways.flat();
    const isBlocked =
      tags.some(({ says }) => says === 'no') ||
      ways.every((way) => way.some(({ outcome }) => outcome === 'disallowed'));
    const isUnread = crawlers.some(({ outcome }) => outcome === 'unconfirmed');
    const unseen = isBlocked ? null : isUnread ? 'robots' : wereSeen ? null : 'page';
    const fetchers = fetchersOf(product, use).map(({ token }) => token);
    return [
      ways.length === 0 ? null : isBlocked ? 'blocked' : unseen ? 'unconfirmed' : 'allowed',
      {
        crawlers,
        tags,
        unseen,
        mayIgnoreRobots: crawlersOf(product, use).some(({ obeysRobots }) => obeysRobots !== 'yes'),
        firewall: isBlocked ? [] : (evidence?.firewall ?? []).filter(({ token }) => fetchers.includes(token)),
        note: product.notes?.[use] ?? null,
      },
    ];
  }

  return PRODUCTS.map((product) => {
    const cells = AI_USES.map((use) => [USE_FIELDS[use], ...cellOf(product, use)] as const);
    return {
      name: product.name,
      ...Object.fromEntries(cells.map(([field, answer]) => [field, answer])),
      evidence: Object.fromEntries(cells.map(([field, , basis]) => [field, basis])),
    } as ProductReport;
  });
}
