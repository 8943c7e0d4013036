import { isCount } from '../inputs/numbers.ts';
import { SITEMAP_SOURCE, type UrlSet } from '../inputs/url-set.ts';
import type { Changes } from './changes.ts';
import type { Effect } from './effects.ts';

/** Gives each effect what its URLs are worth, by the user's own numbers. */
export function withWeights(changes: Changes, { numbers, sources }: UrlSet): Changes {
  const counts = [...numbers].filter(([header]) => isCount(header));
  const listed = sources.get(SITEMAP_SOURCE);
  const weigh = (urls: number[]): Effect['weight'] => ({
    sums: counts.map(([name, column]) => ({
      name,
      sum: urls.reduce((sum, index) => sum + (column[index] ?? 0), 0),
    })),
    inSitemap: listed ? urls.filter((index) => listed.has(index)).length : null,
  });
  return {
    ...changes,
    effects: changes.effects.map((effect) => ({ ...effect, weight: weigh(effect.urls) })),
  };
}
