// What a URL is to its site, by the strongest evidence of what the owner meant.

import { groupBy } from '../../base/text/group-by.ts';
import { urlKey } from '../../base/url/identity.ts';
import { isSuccess, MOST_PAGE_REDIRECTS } from '../../net/fetch/resource.ts';
import { canonicalTargets, hreflangTargets } from '../diagnosis/targets.ts';
import type { Cause } from '../diagnosis/types.ts';
import { aliasesAmong, differInSpelling, faultOf } from './aliases.ts';
import type { EarlierPage } from './baseline.ts';
import { isArchive, isFileUrl, isPagination, isPrivateArea, isUsuallyKeptOut } from './conventions.ts';
import type { Intent, SiteEvidence } from './evidence.ts';
import type { CheckedPage, Role } from './page.ts';
import { pageOf } from './page.ts';
import { longestMatchIn } from './patterns.ts';

/** Why a URL is taken to be meant for search, the strongest first. `site`: nobody could mean to shut it out. */
export type Wish = 'policy' | 'baseline' | 'sitemap' | 'list' | 'named' | 'earlier' | 'site';

export interface Standing {
  page: CheckedPage;
  role: Role;
  /** What keeps it out, or gives its place to another. */
  fault: Cause | null;
  wish: Wish | null;
  /** Who has said that it is not meant for search. A `question` is kept out, and nothing tells whether that is meant. */
  keptOutBy?: 'policy' | 'convention' | 'question';
  /** It is lost with the home page, or with most of the site. */
  isSiteWide?: true;
}

const FEWEST_FOR_MOST = 3;
const HANDING_OVER = ['page_redirects', 'canonical_elsewhere'];

const isError = (fault: Cause | null | undefined): boolean =>
  fault?.id === 'page_error'
    ? fault.httpStatus !== 401 && fault.httpStatus !== 403
    : fault?.id === 'soft_404' && fault.code !== 'no_results';

/** The error at which a URL ends, by itself or through its redirects. */
export function errorAt({ page, fault }: Pick<Standing, 'page' | 'fault'>): Cause | undefined {
  const ofTarget =
    fault?.id === 'page_redirects'
      ? page.diagnosis.target?.causes.find(({ effect }) => effect === 'excluded')
      : fault;
  return ofTarget && isError(ofTarget) ? ofTarget : undefined;
}

/** The URLs that sound pages name as their canonical, or as another language. */
function namedAmong(pages: readonly CheckedPage[]): Set<string> {
  const named = new Set<string>();
  for (const each of pages) {
    const page = each.namesOthers && each.diagnosis.status !== 'excluded' && pageOf(each);
    for (const url of page
      ? [...canonicalTargets(page, each.url), ...hreflangTargets(page, each.url).languages]
      : [])
      named.add(urlKey(url));
  }
  return named;
}

function standingsOf(site: SiteEvidence, intent: Intent): { standings: Standing[]; home?: Standing } {
  const byUrl = new Map(site.pages.map((page) => [urlKey(page.url), page]));
  const pageAt = (url: string): CheckedPage | undefined => byUrl.get(urlKey(url));
  const [wanted, unwanted] = [longestMatchIn(intent.indexable), longestMatchIn(intent.notIndexable)];
  const earlier = (url: string): EarlierPage | undefined => intent.baseline?.pages.get(url);
  const [aliases, named] = [
    aliasesAmong(site.pages, pageAt, (url) => earlier(url) === 'indexable'),
    namedAmong(site.pages),
  ];

  let home = pageAt(site.home ?? '');
  for (let hops = 0; home && aliases.has(home) && hops < MOST_PAGE_REDIRECTS; hops++)
    home = pageAt(aliases.get(home) as string);

  /** A filter or a sorting of a page that is itself listed. */
  function isVariant(url: string): boolean {
    const bare =
      url.includes('?') && !/\.(?:php|aspx?|cgi|jsp)\?/.test(url) && pageAt(url.replace(/\?.*/, ''));
    return Boolean(bare && bare !== home && bare.diagnosis.status === 'indexable');
  }

  function standingOf(page: CheckedPage): Standing {
    const { url, served } = page;
    const fault = page.diagnosis.status === 'indexable' ? null : faultOf(page);
    const as = (role: Role, wish: Wish | null = null, keptOutBy?: Standing['keptOutBy']): Standing => ({
      page,
      role,
      fault,
      wish,
      keptOutBy,
    });
    const [yes, no] = [wanted(url), unwanted(url)];
    if (no && !(yes && (!yes.includes('*') || yes.length > no.length))) return as('kept_out', null, 'policy');
    if (fault && intent.retired?.has(url))
      return page.diagnosis.causes.some(({ id, effect }) => HANDING_OVER.includes(id) && effect !== 'note')
        ? as('alias')
        : as('kept_out', null, 'convention');
    if (site.home === null) return as('page', earlier(url) === 'indexable' ? 'baseline' : 'list');

    const isDead = errorAt({ page, fault }) !== undefined;
    const isNamedAlone = yes && !yes.includes('*') && !differInSpelling(url, aliases.get(page) ?? `${url}-`);
    if (aliases.has(page) && !isDead && !isNamedAlone) return as('alias');
    const isFile = isSuccess(page.status)
      ? !served?.fingerprint && fault === null
      : served === null && isFileUrl(url);
    if (isFile && !isNamedAlone) return as('file');
    const isConventional =
      fault &&
      (isUsuallyKeptOut(url) ||
        isVariant(url) ||
        fault.id === 'login_required' ||
        fault.code === 'no_results' ||
        [401, 403].includes(page.status ?? 0));

    if (isNamedAlone || (yes && !isDead && !url.includes('?'))) return as('page', 'policy');
    if (earlier(url) === 'indexable' && !isPagination(url) && !isUsuallyKeptOut(url))
      return as('page', 'baseline');
    if (page.isListed) return as('page', 'sitemap');
    if (page === home) return as('page', 'site');
    if (page.isGiven && (!isConventional || (intent.weight?.of(url) ?? 0) > 0)) return as('page', 'list');
    if (isDead) return as('dead');
    if (isConventional || (fault ? page.isUnreached : isPrivateArea(url)))
      return as('kept_out', null, 'convention');
    if (named.has(urlKey(url))) return as('page', 'named');
    if (earlier(url) === 'wanted') return as('page', 'earlier');
    return fault ? as('kept_out', null, 'question') : as('page');
  }

  const standings = site.pages.map(standingOf);
  return { standings, home: standings.find(({ page }) => page === home) };
}

/** Those that are lost together with the home page, or that are most of the site. Nobody could mean that. */
function lostSiteWide(standings: Standing[], home: Standing | undefined, waiting: number): Standing[] {
  const mayCount = standings.filter(
    ({ page, role, fault, keptOutBy }) =>
      fault &&
      (role === 'page' ||
        role === 'dead' ||
        (keptOutBy === 'question' && (home?.fault || !isArchive(page.url)))),
  );
  const byCause = groupBy(mayCount, ({ fault }) => fault?.id);
  if (home?.fault && home.role === 'page') return byCause.get(home.fault.id) ?? [];
  const sound = standings.filter(({ role, fault }) => role === 'page' && !fault).length + waiting;
  const [largest = []] = [...byCause.values()].sort((a, b) => b.length - a.length);
  // Even a sound site may have more dead links than pages.
  const dead = largest.filter(({ role }) => role === 'dead').length;
  const lost = dead > 3 * sound || sound <= 1 ? largest : largest.filter(({ role }) => role !== 'dead');
  return lost.length >= FEWEST_FOR_MOST && lost.length > sound ? lost : [];
}

export function rolesIn(site: SiteEvidence, intent: Intent): Standing[] {
  const { standings, home } = standingsOf(site, intent);
  for (const standing of site.home ? lostSiteWide(standings, home, site.waiting) : [])
    Object.assign(standing, {
      role: 'page',
      wish: standing.wish ?? 'site',
      keptOutBy: undefined,
      isSiteWide: true,
    });
  return standings;
}
