import type { Crawler, Outcome, ReadingName } from './types.ts';

/** Switches that decide which lines a file has. */
export interface Syntax {
  /** Takes misspelled keys and missing colons. */
  readonly forgiving: boolean;
  /** Skips part of a byte-order mark, and ends a line's text at NUL or after 16,663 bytes. */
  readonly googleLines: boolean;
  readonly decodesUtf16: boolean;
}

/** Switches that decide which rule wins. Readings that share this object share compiled rules. */
export interface Matching {
  readonly encoding: 'both-sides' | 'pattern-only';
  /** `Allow: /dir/index.html` also allows `/dir/`. */
  readonly indexPages: boolean;
  readonly tie: 'allow' | 'disallow';
}

export interface Reading {
  readonly name: ReadingName;
  readonly syntax: Syntax;
  readonly matching: Matching;
  readonly naming: 'whole-token' | 'letters-only' | 'token-or-prefix';
  readonly allowsRobotsTxt: boolean;
  readonly starMustAllow: boolean;
  /** In seconds; null ignores Crawl-delay. */
  readonly longestDelay: number | null;
  readonly borrowsStarDelay: boolean;
  /** Gives no answer for a body without directives, or for rules that are not UTF-8. */
  readonly doubtsUnreadable: boolean;
  /** Allows everything when the file is oversized or comes with a status other than 200. */
  readonly needsPlain200: boolean;
  /** A 4xx other than 404 and 429, or more than five redirects. */
  readonly whenUnavailable: Outcome;
  readonly whenRateLimited: Outcome;
  readonly whenServerFails: Outcome;
  readonly whenUnreachable: Outcome;
}

const rfc9309: Reading = {
  name: 'rfc9309',
  syntax: { forgiving: false, googleLines: false, decodesUtf16: false },
  matching: { encoding: 'both-sides', indexPages: false, tie: 'allow' },
  naming: 'whole-token',
  allowsRobotsTxt: true,
  starMustAllow: false,
  longestDelay: Number.POSITIVE_INFINITY,
  borrowsStarDelay: false,
  doubtsUnreadable: false,
  needsPlain200: false,
  whenUnavailable: 'allowed',
  whenRateLimited: 'allowed',
  whenServerFails: 'disallowed',
  whenUnreachable: 'disallowed',
};

export const READINGS: Readonly<Record<ReadingName, Reading>> = {
  rfc9309,
  google: {
    ...rfc9309,
    name: 'google',
    syntax: { ...rfc9309.syntax, forgiving: true, googleLines: true },
    matching: { ...rfc9309.matching, encoding: 'pattern-only', indexPages: true },
    naming: 'letters-only',
    allowsRobotsTxt: false,
    longestDelay: null,
    whenRateLimited: 'disallowed',
  },
  cautious: {
    ...rfc9309,
    name: 'cautious',
    syntax: { ...rfc9309.syntax, forgiving: true },
    matching: { ...rfc9309.matching, tie: 'disallow' },
    starMustAllow: true,
    doubtsUnreadable: true,
    whenUnavailable: 'unconfirmed',
    whenRateLimited: 'unconfirmed',
    whenServerFails: 'unconfirmed',
    whenUnreachable: 'unconfirmed',
  },
  lenient: {
    ...rfc9309,
    name: 'lenient',
    syntax: { ...rfc9309.syntax, forgiving: true, decodesUtf16: true },
    naming: 'token-or-prefix',
    longestDelay: 10,
    whenUnreachable: 'allowed',
  },
};

export const READING_NAMES = Object.keys(READINGS) as ReadingName[];

const QUIRKS: Record<NonNullable<Crawler['quirk']>, Partial<Reading>> = {
  'borrows-star-delay': { borrowsStarDelay: true },
  'open-unless-200': { needsPlain200: true, whenServerFails: 'allowed' },
  'open-when-unreachable': { whenServerFails: 'allowed', whenUnreachable: 'allowed' },
};

const ownReadings = new WeakMap<Crawler, Reading>();

/** A forced reading applies as it stands; otherwise the crawler's own, with its exceptions. */
export function readingFor(crawler: string | Crawler, forced?: ReadingName | null): Reading {
  if (forced) return readingNamed(forced);
  if (typeof crawler === 'string') return rfc9309;
  let reading = ownReadings.get(crawler);
  if (!reading) {
    // `findCrawler` gives undefined for a name that it does not know.
    if (typeof crawler?.token !== 'string')
      throw new TypeError('A crawler is a name, or an object with a token.');
    reading = readingNamed(crawler.reading ?? 'rfc9309');
    if (crawler.quirk) reading = { ...reading, ...QUIRKS[crawler.quirk] };
    if (crawler.honoursCrawlDelay === 'no') reading = { ...reading, longestDelay: null };
    ownReadings.set(crawler, reading);
  }
  return reading;
}

function readingNamed(name: ReadingName): Reading {
  if (Object.hasOwn(READINGS, name)) return READINGS[name];
  throw new TypeError(`Unknown reading "${name}". Use one of: ${READING_NAMES.join(', ')}.`);
}
