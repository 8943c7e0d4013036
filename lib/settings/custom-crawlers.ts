import { crawlerNamed, findCrawler, findInEitherTier, sameToken } from '../engine/crawlers/lookup.ts';
import { hasSeveralNames, tokenIn } from '../engine/crawlers/user-agent.ts';
import { choose } from './presets.ts';
import { DEFAULT_SETTINGS, type Settings } from './settings.ts';

export type CustomCrawler = Settings['customCrawlers'][number];

/** Names with commas or spaces between them. Throws if one is not a name. */
export const readFallbacks = (typed: string): string[] => [
  ...new Set(
    typed
      .split(/[,;]/)
      .map((part) => part.trim())
      .filter(Boolean)
      .flatMap((part) => (hasSeveralNames(part) ? part.split(/\s+/) : part))
      .map(tokenIn),
  ),
];

export const customNamed = ({ customCrawlers }: Settings, token: string): CustomCrawler | undefined =>
  customCrawlers.find((crawler) => sameToken(crawler.token, token));

/** Chooses the crawler. Unless the catalogue has it, it is also saved, in the place of `replaced` if given. */
export function saveCrawler(
  settings: Settings,
  crawler: CustomCrawler,
  replaced = crawler.token,
): Partial<Settings> {
  const { token } = crawler;
  const swap = (name: string): string => (sameToken(name, replaced) ? token : name);
  const isOwn = !findCrawler(token) || customNamed(settings, token) !== undefined;
  const kept = settings.customCrawlers.flatMap((each) =>
    !sameToken(each.token, replaced) ? [each] : isOwn ? [crawler] : [],
  );
  return {
    primary: swap(settings.primary),
    crawlers: [...new Set([...settings.crawlers.map(swap), token])],
    customCrawlers: isOwn && !kept.includes(crawler) ? [...kept, crawler] : kept,
  };
}

/** Spells each name as its record does, and gives a record to each that has none, so that the options show them all. */
export function withKnownNames(settings: Settings): Settings {
  const spell = (token: string): string =>
    customNamed(settings, token)?.token ??
    findInEitherTier(token)?.token ??
    settings.crawlers.find((each) => sameToken(each, token)) ??
    token;
  const crawlers = [...new Set(settings.crawlers.map(spell))];
  const added = crawlers
    .filter((token) => !customNamed(settings, token) && !findInEitherTier(token))
    .map(
      (token): CustomCrawler => ({
        token,
        fallbackTokens: [...crawlerNamed(token).fallbackTokens],
        reading: 'rfc9309',
      }),
    );
  return {
    ...settings,
    crawlers,
    primary: spell(settings.primary),
    customCrawlers: [...settings.customCrawlers, ...added],
  };
}

export function removeCrawler(settings: Settings, token: string): Partial<Settings> {
  const crawlers = settings.crawlers.filter((other) => other !== token);
  return {
    ...choose(settings, crawlers.length > 0 ? crawlers : [DEFAULT_SETTINGS.primary]),
    customCrawlers: settings.customCrawlers.filter((crawler) => crawler.token !== token),
  };
}
