import type { Crawler } from '../robots/types.ts';
import { CATALOGUE, DEFAULT_FACTS } from './catalogue.ts';
import type { KnownCrawler } from './types.ts';

const BY_TOKEN = new Map(CATALOGUE.map((crawler) => [crawler.token.toLowerCase(), crawler]));

/** The catalogue's record for a token, whatever its case. */
export const findCrawler = (token: string): KnownCrawler | undefined => BY_TOKEN.get(token.toLowerCase());

/** A record for a crawler that the user describes. Nothing else is known of it. */
export const customCrawler = (
  crawler: Pick<Crawler, 'token' | 'fallbackTokens' | 'reading'>,
): KnownCrawler => ({
  ...DEFAULT_FACTS,
  operator: 'Custom',
  purposes: ['other'],
  obeysRobots: 'unknown',
  starEvidence: 'unknown',
  status: 'custom',
  note: '',
  checked: null,
  ...crawler,
});

export const crawlerNamed = (token: string): KnownCrawler => findCrawler(token) ?? customCrawler({ token });

export const sameToken = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();

/** The name that Robots Inspector itself obeys in robots.txt. */
export const OWN_TOKEN = 'robots-inspector';
