// What only a check of many pages knows, beside each page's own evidence.

import type { AiUse } from '../../engine/crawlers/purposes.ts';
import type { Snapshot } from '../../net/snapshot/snapshot.ts';
import type { Baseline } from './baseline.ts';
import type { CheckedPage } from './page.ts';

/** A family of URLs without end. */
export interface Trap {
  kind: 'nesting' | 'sequence' | 'copies' | 'filters';
  /** The id of the page that gave it away. */
  at: number;
  /** robots.txt patterns that match the family, and as little else as patterns can. */
  patterns: string[];
  /** A sequence's URLs, with 0 for each number. */
  shape?: string;
  /** The parameter that copies differ in. */
  parameter?: string;
}

export interface SitemapFile {
  url: string;
  /** The URLs that it lists, and those of them that count for this site. */
  urls: number;
  accepted: number;
  /** Null for an index of sitemaps, and for a file that was not read. */
  entries: number | null;
  /** The first of the entries that do not count. */
  rejected: { entry: string; fault: 'foreign' | 'http' | 'invalid' }[];
  isMalformed: boolean;
  /** Why it was not read, or not whole. */
  problem: string | null;
  /** That is a failure or a limit of the check, and no fault of the file. */
  isUnanswered: boolean;
}

/** URLs that cost crawlers their visits, and the patterns that close them. */
export interface Waste {
  /** `views` have an end, but none of them is a page. */
  kind: Trap['kind'] | 'views';
  url: string;
  /** Empty if every rule that we could write would also block `spared`, or there would be too many. */
  patterns: string[];
  spared: string | null;
}

/** Something that a check could not look at. */
export interface CheckGap {
  url: string;
  reason: string;
}

export interface SiteEvidence {
  /** Null for a list of pages. */
  home: string | null;
  pages: readonly CheckedPage[];
  /** Found, and not fetched. */
  waiting: number;
  sitemaps: readonly SitemapFile[];
  waste: readonly Waste[];
  /** Whether a page that no link was seen to really has none. */
  hasAllLinks: boolean;
  /** No limit was reached, and every sitemap was read. */
  isWhole: boolean;
  gaps: CheckGap[];
  /** The site's robots.txt. */
  file?: Snapshot;
}

export const evidenceOfList = (pages: readonly CheckedPage[]): SiteEvidence => ({
  home: null,
  pages,
  waiting: 0,
  sitemaps: [],
  waste: [],
  hasAllLinks: false,
  isWhole: true,
  gaps: [],
});

/** What is known of what the owner meant, beside the site itself. */
export interface Intent {
  /** Paths as a policy writes them: without `*` each is one URL, and with it every URL that matches the whole. */
  indexable?: readonly string[];
  notIndexable?: readonly string[];
  /** The AI uses that the policy allows or refuses. */
  aiStances?: Partial<Record<AiUse, 'allow' | 'refuse'>>;
  /** Findings to leave out. */
  ignore?: readonly string[];
  baseline?: Baseline | null;
  /** The URLs that were kept out in the right way, in answer to Search Console. */
  retired?: ReadonlySet<string>;
  /** What each URL is worth, such as its clicks. */
  weight?: { name: string; total: number; of(url: string): number } | null;
}
