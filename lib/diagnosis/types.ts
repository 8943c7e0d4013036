import type { KnownCrawler } from '../crawlers/types.ts';
import type { Failure } from '../fetch/failure.ts';
import type { Redirect } from '../fetch/resource.ts';
import type { ReadingName, Verdict } from '../robots/types.ts';
import type { Page } from '../signals/page.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';

export type DiagnosisStatus = 'indexable' | 'at_risk' | 'excluded' | 'unconfirmed';

/** What a crawler goes through, in order. */
export const STEPS = ['robots', 'status', 'indexing', 'canonical', 'resources'] as const;
export type Step = (typeof STEPS)[number];

export interface Cause {
  /** Stable: scripts rely on it. */
  id: string;
  step: Step;
  /** A `note` leaves the status alone. */
  effect: 'excluded' | 'unconfirmed' | 'at_risk' | 'note';
  title: string;
  text: string;
  /** The site's own text: rules, tags and URLs. */
  evidence: string[];
  fix: string;
  /** Of `page_error`. */
  httpStatus?: number;
}

export interface Diagnosis {
  status: DiagnosisStatus;
  /** The most serious first. */
  causes: Cause[];
  /** `step` is given where that step cannot be called fine without it. */
  unchecked: { id: string; step?: Step; reason: string }[];
  /** Where the URL redirects to, if that was fetched. */
  target?: Diagnosis & { url: string };
}

/** A page as a server sent it, with no script run. */
export interface Served {
  /** The last URL that was asked for. */
  url: string;
  status: number | null;
  failure: Failure | null;
  redirects: Redirect[];
  /** Null after a failure. */
  page: Page | null;
  /** The start of what a reader would see. */
  text: string;
  isOverLimit: boolean;
}

/** What the requests of a full check found. */
export interface FullCheck {
  /** Null where robots.txt forbade the request. */
  served: Served | null;
  /** By token. */
  asCrawler: Map<string, { snapshot: Snapshot; served: Served | null; isMadeUp: boolean }>;
  /** The text after scripts have run, if the page is open in a browser. */
  renderedText: string | null;
  /** The robots.txt of other origins. */
  files: Map<string, Snapshot>;
  /** The canonical, hreflang and refresh targets, by URL. */
  targets: Map<string, Served>;
  sitemap: { isListed: boolean; files: number; problem: string | null };
}

export interface DiagnosisInput {
  url: string;
  snapshot: Snapshot;
  /** Null judges each crawler by its own reading. */
  reading: ReadingName | null;
  /** Absent when the page itself was not looked at. */
  page?: Page | null;
  check?: FullCheck | null;
  now: number;
}

export interface Subject extends DiagnosisInput {
  page: Page;
  crawler: KnownCrawler;
  verdict: Verdict;
  /** The hops on the way from `url`, or to it. */
  redirects: Redirect[];
  /** Null if the robots.txt of the URL's origin is not at hand. */
  verdictFor(url: string): Verdict | null;
  /** Notes something that this cause could not look at. */
  skip(reason: string): null;
}

export interface CauseCheck {
  id: string;
  step: Step;
  /** It needs a full check. */
  isOnRequest?: true;
  /** It is about the content, and so has nothing to say of an error page or a redirect. */
  needsContent?: true;
  find(subject: Subject): Omit<Cause, 'id' | 'step'> | null;
}

export const NEEDS_FULL_CHECK = 'It needs a full check.';
