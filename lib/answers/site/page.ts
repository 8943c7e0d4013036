import type { Redirect } from '../../net/fetch/resource.ts';
import { isSuccess } from '../../net/fetch/resource.ts';
import { STATUS_LABELS } from '../diagnosis/summary.ts';
import type { Cause, Diagnosis, DiagnosisStatus } from '../diagnosis/types.ts';
import type { Page, PageContent, Served } from '../page/page.ts';
import { renderedPageOf } from '../page/page.ts';

/** The worst first. */
export const STATUSES: DiagnosisStatus[] = ['excluded', 'unconfirmed', 'at_risk', 'indexable'];

/** One page's diagnosis, whether a crawl or a list has led to it. */
export interface PageResult {
  url: string;
  token: string;
  diagnosis: Diagnosis;
}

/** What a URL is to its site. Only a `page` is meant for search. */
export const ROLES = ['page', 'alias', 'kept_out', 'dead', 'file'] as const;
export type Role = (typeof ROLES)[number];

/** All that a check knows of one URL. */
export interface CheckedPage extends PageResult {
  /** Its own reply. Null if robots.txt did not allow the request. */
  served: Served | null;
  /** Where its redirects or its refresh end. */
  redirectsTo: string | null;
  /** Its redirects, to their end. */
  hops?: Redirect[];
  /** It names another URL as its canonical, its other language or its redirect. */
  namesOthers?: boolean;
  /** It is in the user's list. */
  isGiven: boolean;
  /** It is a file of the build that no link and no sitemap leads to. */
  isUnreached?: boolean;
  /** Its images, styles and scripts on the site that answer an error. */
  brokenAssets?: { url: string; status: number }[];
  /** Its links to a development server, from a site that has a public address. */
  privateLinks?: string[];
  /** Of the URL's own answer. Null if there was none. */
  status: number | null;
  /** Clicks from the home page. Null if no link leads to it. */
  depth: number | null;
  isListed: boolean;
  inlinks: number;
  /** The first few. */
  linkedFrom: string[];
}

export interface PageRow extends CheckedPage {
  role: Role;
}

/** A page that was checked by itself, as one of a list. */
export const listedPage = (result: PageResult): CheckedPage => ({
  ...result,
  served: null,
  redirectsTo: null,
  isGiven: true,
  status: null,
  depth: null,
  isListed: false,
  inlinks: 0,
  linkedFrom: [],
});

/** The page as its crawler gets it, if it answered with one. */
export const pageOf = ({ served }: Pick<CheckedPage, 'served'>): Page | null =>
  served && isSuccess(served.status) ? renderedPageOf(served) : null;

export const contentAt = (page: Pick<CheckedPage, 'served'>): PageContent | null =>
  pageOf(page)?.document?.content ?? null;

/** Of one page's results for several crawlers. Of equals, the first. */
export const worstOf = <Result extends { diagnosis: { status: DiagnosisStatus } }>(
  results: Result[],
): Result =>
  results.reduce((worst, each) =>
    STATUSES.indexOf(each.diagnosis.status) < STATUSES.indexOf(worst.diagnosis.status) ? each : worst,
  );

export const mainCause = ({ causes, target }: Diagnosis): Cause | undefined =>
  causes.find(({ effect }) => effect !== 'note') ?? (target && mainCause(target));

/** Why a page has its status, in a few words. */
export const reasonOf = (diagnosis: Diagnosis): string =>
  mainCause(diagnosis)?.title ??
  diagnosis.unchecked.find(({ step }) => step)?.reason.replace(/\.$/, '') ??
  STATUS_LABELS[diagnosis.status];
