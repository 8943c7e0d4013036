import * as v from 'valibot';
import { crawlerNamed, customCrawler, sameToken } from '../engine/crawlers/lookup.ts';
import type { KnownCrawler } from '../engine/crawlers/types.ts';
import { isSendable, LONGEST_TOKEN, TOKEN_SHAPE } from '../engine/crawlers/user-agent.ts';
import { READING_NAMES } from '../engine/robots/readings.ts';
import { type Network, withLogin } from '../net/fetch/transport.ts';

export const LONGEST_CACHE_MINUTES = 24 * 60;
const MOST_CUSTOM_CRAWLERS = 100;
const MOST_FALLBACKS = 5;
const MOST_LISTED = 1000;

const list = <Item extends v.GenericSchema>(item: Item, most: number) =>
  v.pipe(v.array(item, 'must be a list'), v.maxLength(most, `may hold at most ${most} entries`));

const Token = v.pipe(
  v.string('must be a crawler’s name'),
  v.maxLength(LONGEST_TOKEN, `may have at most ${LONGEST_TOKEN} characters`),
  v.regex(TOKEN_SHAPE, 'may hold only letters, digits, spaces, “-”, “_” and “.”'),
);
const UserAgent = v.pipe(
  v.string('must be text'),
  v.check(isSendable, 'must be 1 to 1,000 plain ASCII characters'),
);
const Reading = v.picklist(READING_NAMES, `must be one of ${READING_NAMES.join(', ')}`);
const Site = v.pipe(
  v.string('must be a host name'),
  v.regex(/^[a-z\d_.:[\]-]{1,253}$/, 'must be a host name'),
);
const CACHE_RANGE = `must be a whole number from 1 to ${LONGEST_CACHE_MINUTES}`;

export const SETTING_SCHEMAS = {
  /** Tokens of the chosen crawlers, the primary among them. */
  crawlers: v.pipe(list(Token, MOST_LISTED), v.minLength(1, 'must name at least one crawler')),
  primary: Token,
  customCrawlers: list(
    v.object(
      {
        token: Token,
        fallbackTokens: list(Token, MOST_FALLBACKS),
        reading: Reading,
        userAgent: v.optional(UserAgent),
      },
      'must have a token, fallbackTokens and a reading',
    ),
    MOST_CUSTOM_CRAWLERS,
  ),
  /** Null judges each crawler as its operator documents. */
  reading: v.nullable(Reading),
  cacheMinutes: v.pipe(
    v.number(CACHE_RANGE),
    v.integer(CACHE_RANGE),
    v.minValue(1, CACHE_RANGE),
    v.maxValue(LONGEST_CACHE_MINUTES, CACHE_RANGE),
  ),
  checkOnClick: v.boolean('must be true or false'),
  /** False after an install from a store, until the user switches the badge on. Nothing is then noted of their browsing. */
  hasConsented: v.boolean('must be true or false'),
  /** Host names, each with its subdomains. One with a port covers only that port. */
  pausedSites: list(Site, MOST_LISTED),
  /** Origins whose robots.txt is fetched with the browser's login. The login itself is never seen. */
  loginSites: list(
    v.pipe(v.string('must be an origin'), v.regex(/^https?:\/\/[a-z\d_.:[\]-]{1,260}$/, 'must be an origin')),
    MOST_LISTED,
  ),
  /** A null site mutes the finding everywhere. */
  mutedFindings: list(
    v.object({ id: v.string('must be text'), site: v.nullable(Site) }, 'must have an id and a site'),
    MOST_LISTED,
  ),
};

export type Settings = {
  [Name in keyof typeof SETTING_SCHEMAS]: v.InferOutput<(typeof SETTING_SCHEMAS)[Name]>;
};

export const DEFAULT_SETTINGS: Settings = {
  crawlers: [
    'Googlebot',
    'bingbot',
    'Applebot',
    'GPTBot',
    'OAI-SearchBot',
    'ChatGPT-User',
    'ClaudeBot',
    'Claude-SearchBot',
    'Claude-User',
    'PerplexityBot',
    'Google-Extended',
    'CCBot',
  ],
  primary: 'Googlebot',
  customCrawlers: [],
  reading: null,
  cacheMinutes: 60,
  checkOnClick: false,
  hasConsented: true,
  pausedSites: [],
  loginSites: [],
  mutedFindings: [],
};

export const BEFORE_CONSENT: Settings = { ...DEFAULT_SETTINGS, checkOnClick: true, hasConsented: false };

/** The primary first. */
export function chosenCrawlers({ crawlers, primary, customCrawlers }: Settings): KnownCrawler[] {
  const tokens = new Map([primary, ...crawlers].map((token) => [token.toLowerCase(), token]));
  return [...tokens.values()].map((token) => {
    const custom = customCrawlers.find((crawler) => sameToken(crawler.token, token));
    // The user's own record stays, even if a later release adds that name to the catalogue.
    return custom ? customCrawler(custom) : crawlerNamed(token);
  });
}

export const mutesOf = (
  { mutedFindings }: Settings,
  id: string,
  hostname: string,
): Settings['mutedFindings'] =>
  mutedFindings.filter((mute) => mute.id === id && (mute.site === null || mute.site === hostname));

export const describeMutes = (mutes: Settings['mutedFindings']): string =>
  mutes.some(({ site }) => site === null) ? 'everywhere' : `on ${mutes[0]?.site}`;

export const setLogin = ({ loginSites }: Settings, origin: string, isUsed: boolean): Partial<Settings> => ({
  loginSites: [...loginSites.filter((site) => site !== origin), ...(isUsed ? [origin] : [])],
});

/** The network for requests that the user makes about one site. */
export const networkFor = (
  network: Network,
  { loginSites }: Settings,
  origin: string,
  isPrivate: boolean,
): Network =>
  !isPrivate && loginSites.includes(origin) ? withLogin(network, (each) => each === origin) : network;
