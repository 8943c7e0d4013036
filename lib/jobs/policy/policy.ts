import { AI_USES, type AiUse } from '../../engine/crawlers/purposes.ts';
import type { KnownCrawler } from '../../engine/crawlers/types.ts';
import type { Stance, Stances } from './ai-preferences.ts';

/** A value of the policy file, with its line there. */
export interface Stated<Value> {
  value: Value;
  line: number;
}

export interface Expectation {
  crawlers: KnownCrawler[];
  /** Paths. Without `*` each is one URL, and with it every URL that matches the whole. */
  allowed: Stated<string>[];
  disallowed: Stated<string>[];
  except: string[];
  /** Names of URL lists or sitemaps. */
  allowedFrom: Stated<string>[];
}

/** What a site's owner means to allow and refuse. */
export interface Policy {
  ai: Partial<Record<AiUse, Stated<Stance>>>;
  expect: Expectation[];
  ignore: string[];
  /** The URLs of each `allowedFrom` list that has been loaded. */
  lists: ReadonlyMap<string, readonly string[]>;
}

export const POLICY_FILE = 'robots-policy.yaml';

/** How the file spells each use. */
export const USE_KEYS: Record<AiUse, string> = {
  'ai-training': 'training',
  'ai-search': 'search',
  'user-fetch': 'user-fetch',
};

export const listsOf = ({ expect }: Policy): Stated<string>[] =>
  expect.flatMap(({ allowedFrom }) => allowedFrom);

export const stancesOf = ({ ai }: Policy): Stances =>
  Object.fromEntries(AI_USES.map((use) => [use, ai[use]?.value]));
