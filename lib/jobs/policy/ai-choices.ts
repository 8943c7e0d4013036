import { quote } from '../../base/text/phrases.ts';
import { hasWebScheme, pathOf } from '../../base/url/parse.ts';
import { crawlersOf, findProduct, PRODUCTS, productOf } from '../../engine/crawlers/products.ts';
import type { AiUse } from '../../engine/crawlers/purposes.ts';
import type { KnownCrawler } from '../../engine/crawlers/types.ts';
import type { Stance, Stances } from './ai-preferences.ts';

/** For each use, the products and the paths that get the opposite of its stance. */
export type Exceptions = Partial<Record<AiUse, string[]>>;

/** A stance for one crawler on some paths. As in a policy, a pattern without `*` is one URL. */
export interface Demand {
  token: string;
  stance: Stance;
  pattern: string;
}

/** What the user has chosen. A use without a stance is left as the file says. */
export interface AiChoices {
  stances: Stances;
  exceptions?: Exceptions;
  /** What a policy expects of single AI crawlers. */
  demands?: Demand[];
  /** Refusing a use also refuses the names that community lists give for it. */
  withCommunity?: boolean;
}

export const WHOLE_SITE = '/*';

export const isPath = (exception: string): boolean => exception.startsWith('/');

const opposite = (stance: Stance): Stance => (stance === 'allow' ? 'refuse' : 'allow');

/** The products with a crawler of their own for this use. Excepting any other would change search too. */
export const exceptableProducts = (use: AiUse): string[] =>
  PRODUCTS.filter((product) =>
    crawlersOf(product, use).some(
      ({ token, purposes }) => purposes[0] === use && productOf(token) === product,
    ),
  ).map(({ name }) => name);

export interface Treatment {
  stance: Stance | undefined;
  /** An exception that opens a folder keeps the site's own rules for it. A demand covers every URL. */
  paths: (Omit<Demand, 'token'> & { keepsRules?: boolean })[];
}

/** What the choices mean for a crawler whose main job is this use. */
export function treatmentOf(crawler: KnownCrawler, use: AiUse, choices: AiChoices): Treatment {
  const [general, exceptions = []] = [choices.stances[use], choices.exceptions?.[use]];
  const demands = (choices.demands ?? []).filter(({ token }) => token === crawler.token);
  const isExcepted = exceptions.some((name) => findProduct(name)?.tokens[use]?.includes(crawler.token));
  const stance =
    demands.findLast(({ pattern }) => pattern === WHOLE_SITE)?.stance ??
    (general && isExcepted ? opposite(general) : general);
  const shared =
    general && stance === general
      ? exceptions
          .filter(isPath)
          .map((pattern) => ({ pattern, stance: opposite(general), keepsRules: general === 'refuse' }))
      : [];
  const own = demands.filter(
    (each) => each.pattern !== WHOLE_SITE && (each.stance !== stance || stance === 'allow'),
  );
  return { stance, paths: [...shared, ...own] };
}

/** Reads “/blog/, /news” as people mean it: each with all that lies under it. */
export const typedPatterns = (typed: string): string[] => [
  ...new Set(
    typed
      .split(/[\s,]+/)
      .filter(Boolean)
      .map((each) => {
        if (each.includes('#')) throw new Error(`Leave the # out of ${quote(each)}: crawlers never send it.`);
        const path = pathOf(hasWebScheme(each) ? each : each.replace(/^\/*/, '/'));
        return path.endsWith('$') ? path.slice(0, -1) : path.includes('*') ? path : `${path}*`;
      }),
  ),
];
