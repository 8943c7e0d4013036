export type ReadingName = 'rfc9309' | 'google' | 'cautious' | 'lenient';

export type Outcome = 'allowed' | 'disallowed' | 'unconfirmed';

/** What the engine needs to know of a crawler. Catalogue records add more. */
export interface Crawler {
  readonly token: string;
  /** Other spellings of the token. A group with one of them names this crawler. */
  readonly aliases?: readonly string[];
  /** Tried in order when no group names the token, before `*`. */
  readonly fallbackTokens?: readonly string[];
  /** False when only a group that names it applies. Default: true. */
  readonly obeysStar?: boolean;
  /** False for a token that states a preference and sends no requests. Default: true. */
  readonly fetches?: boolean;
  /** Default: `rfc9309`. */
  readonly reading?: ReadingName;
  readonly honoursCrawlDelay?: 'yes' | 'no' | 'unknown';
  /** A departure from its reading that its operator documents. */
  readonly quirk?: 'borrows-star-delay' | 'open-unless-200' | 'open-when-unreachable';
}

export interface Rule {
  readonly kind: 'allow' | 'disallow';
  /** As written, except that a byte that is not UTF-8 appears as `%XX`. */
  readonly pattern: string;
  /** Counted from 1. */
  readonly line: number;
}

export interface AppliedGroup {
  /** The value of the User-agent line, as written. */
  readonly agent: string;
  /** Of the first such line; groups that name the same crawler merge. */
  readonly line: number;
  readonly via: 'name' | 'fallback' | 'prefix' | 'star';
}

export type Reason =
  | 'rule'
  | 'no_matching_rule'
  | 'no_group'
  | 'robots_txt_itself'
  | 'no_directives'
  | 'invalid_encoding'
  | 'file_ignored'
  | 'file_missing'
  | 'file_unavailable'
  | 'too_many_redirects'
  | 'rate_limited'
  | 'server_error'
  | 'unreachable'
  | 'could_not_ask';

export interface Verdict {
  readonly outcome: Outcome;
  readonly reason: Reason;
  readonly rule: Rule | null;
  readonly group: AppliedGroup | null;
  /** The seconds that this reading would wait between requests. */
  readonly crawlDelay: number | null;
  readonly reading: ReadingName;
}
