import { CATALOGUE } from '../engine/crawlers/catalogue.ts';
import { findCrawler } from '../engine/crawlers/lookup.ts';
import { AI_CRAWLERS, crawlersFor } from '../engine/crawlers/purposes.ts';
import type { KnownCrawler } from '../engine/crawlers/types.ts';
import { DEFAULT_SETTINGS, type Settings } from './settings.ts';

const tokensOf = (crawlers: readonly KnownCrawler[]): string[] => crawlers.map(({ token }) => token);

export const PRESETS: Record<string, string[]> = {
  Default: DEFAULT_SETTINGS.crawlers,
  SEO: tokensOf([...crawlersFor('search'), ...crawlersFor('seo')]),
  'AI policy': ['Googlebot', ...tokensOf(AI_CRAWLERS)],
  All: tokensOf(CATALOGUE),
};

/** The primary stays if it is still chosen; otherwise the first takes its place. */
export function choose({ primary }: Settings, crawlers: string[]): Pick<Settings, 'crawlers' | 'primary'> {
  const [first] = crawlers;
  if (!first) throw new Error('At least one crawler must stay chosen, because the badge shows its verdict.');
  return { crawlers, primary: crawlers.includes(primary) ? primary : first };
}

/** A preset replaces the choice from the catalogue, and leaves all others as they are. */
export function applyPreset(settings: Settings, tokens: string[]): Pick<Settings, 'crawlers' | 'primary'> {
  const own = settings.crawlers.filter((token) => !findCrawler(token));
  return choose(settings, [...tokens, ...own]);
}
