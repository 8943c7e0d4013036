import { isHomeUrl } from '../../answers/diagnosis/made-up.ts';
import type { Diagnosis } from '../../answers/diagnosis/types.ts';
import type { Served } from '../../answers/page/page.ts';
import { canonicalsOf } from '../../answers/signals/links.ts';
import { differInSpelling } from '../../answers/site/aliases.ts';
import { isUsuallyKeptOut } from '../../answers/site/conventions.ts';
import type { CheckedPage } from '../../answers/site/page.ts';
import { mainCause, pageOf, reasonOf } from '../../answers/site/page.ts';
import type { PageGroup } from '../../answers/site/sections.ts';
import { rankedBy } from '../../answers/site/sections.ts';
import { groupBy } from '../../base/text/group-by.ts';
import { isSameSite } from '../../base/url/identity.ts';
import type { Weight } from '../inputs/weight.ts';

export type GoogleState = 'still_so' | 'fixed' | 'not_visible';

// A reason is translated, but keeps its status code, `noindex` or `robots.txt`.
const REDIRECT =
  /redire|reindirizz|weiterleit|umleit|omleid|przekier|yönlendir|переадрес|リダイレクト|重定向|리디렉션/i;
const ERROR = /5xx|4xx|404|401|err|fehler|fout|błąd|hata|ошибк|エラー|错误|오류/i;
const TAGS = /noindex|canon|can[óô]n|kanon|канонич|规范|표준/i;
const DUPLICATE = /dupli|doubl|dubbel|duplik|копи|дубл|重複|重复|중복|kopya|yinelenen/i;
const INDEXED = /index|indiciz|indeks|индекс|インデックス|索引|색인|dizin/i;
const SOFT_404 = /soft|ソフト|软|ложн|\bleve\b|pozorn/i;

/** A page that Search Console has a reason for, as it is now. */
export interface PageNow {
  url: string;
  diagnosis: Diagnosis;
  canonicals: string[];
}

export function pageNow(url: string, diagnosis: Diagnosis, served: Served | null | undefined): PageNow {
  const page = pageOf({ served: served ?? null });
  return { url, diagnosis, canonicals: page ? canonicalsOf(page) : [] };
}

const hasCause = ({ causes }: Diagnosis, id: string): boolean =>
  causes.some((cause) => cause.id === id && cause.effect !== 'note');

/** Its canonical is another URL, which can take its place. */
const pointsOn = (diagnosis: Diagnosis): boolean =>
  hasCause(diagnosis, 'canonical_elsewhere') &&
  !['canonical_target_bad', 'canonical_loop'].some((id) => hasCause(diagnosis, id));

/** Whether what Search Console said of a page still holds. A fix may well keep the page out, in the right way. */
export function googleState(reason: string, { diagnosis, canonicals }: PageNow): GoogleState {
  const has = (id: string): boolean => hasCause(diagnosis, id);
  const [cause, isIndexable] = [mainCause(diagnosis), diagnosis.status === 'indexable'];
  if (has('blocked_by_robots')) return 'still_so';
  // An error that Google got too is no passing one.
  if (/5xx/.test(reason) && (cause?.httpStatus ?? 0) >= 500) return 'still_so';
  if (cause ? cause.effect === 'unconfirmed' : !isIndexable) return 'not_visible';

  const hasMoved = has('page_redirects') && !has('soft_404') && diagnosis.target?.status === 'indexable';
  const isGone = cause?.httpStatus === 404 || cause?.httpStatus === 410;
  const isRetired = hasMoved || isGone || has('noindex');
  const isResolved = isRetired || pointsOn(diagnosis);
  const stateIf = (isFixed: boolean, ofSoundPage: GoogleState): GoogleState =>
    isFixed ? 'fixed' : isIndexable ? ofSoundPage : 'still_so';

  if (DUPLICATE.test(reason))
    // Only the reason for a canonical that was overruled names Google.
    return /google/i.test(reason)
      ? stateIf(isResolved, 'not_visible')
      : stateIf(isResolved, canonicals.length > 0 ? 'fixed' : 'still_so');
  if (SOFT_404.test(reason)) return stateIf(isRetired, 'not_visible');
  if (/robots\.txt/i.test(reason)) return stateIf(isResolved, 'fixed');
  // Only Google's own crawler may meet that refusal.
  if (/403/.test(reason)) return stateIf(hasMoved, 'not_visible');
  if (ERROR.test(reason)) return stateIf(hasMoved || (isGone && !/404/.test(reason)), 'fixed');
  return stateIf(false, REDIRECT.test(reason) || TAGS.test(reason) ? 'fixed' : 'not_visible');
}

/** Whether a URL is only another address of a page of its site that can be indexed. */
function isSoundAlias({ url, diagnosis, canonicals }: PageNow): boolean {
  const { causes, target } = diagnosis;
  const redirect = causes.find(({ id, effect }) => id === 'page_redirects' && effect !== 'note');
  if (!redirect)
    return (
      pointsOn(diagnosis) && canonicals.every((each) => isSameSite(each, url) && differInSpelling(each, url))
    );
  return (
    redirect.effect === 'excluded' &&
    target?.status === 'indexable' &&
    isSameSite(target.url, url) &&
    (!isHomeUrl(target.url) || differInSpelling(target.url, url))
  );
}

const isIndexedThoughBlocked = (reason: string): boolean =>
  /robots\.txt/i.test(reason) && INDEXED.test(reason);

/** Google finds a cart or a login by itself, so its list is no sign that the owner wants them found. */
const isKeptOutAsUsual = (reason: string, { url, diagnosis }: PageNow): boolean =>
  isUsuallyKeptOut(url) &&
  ['noindex', 'blocked_by_robots', 'login_required'].some((id) => hasCause(diagnosis, id)) &&
  !isIndexedThoughBlocked(reason);

const GROUPS: Record<GoogleState | 'rightly', Pick<PageGroup, 'tone' | 'title' | 'text' | 'fix'>> = {
  still_so: {
    tone: 'bad',
    title: 'Still so',
    text: 'What Google saw is still there, or something else keeps these pages out.',
    fix: 'Remove the cause from those that should be listed.',
  },
  fixed: {
    tone: 'good',
    title: 'Fixed since',
    text: 'What Google saw on its last visit is gone.',
    fix: 'Click “Validate fix” in Search Console.',
  },
  not_visible: {
    tone: 'plain',
    title: 'Nothing visible from here',
    text: 'We see no cause. Google may have chosen to leave them out, or may get another answer than we do.',
    fix: 'Use Search Console’s URL Inspection on one of them.',
  },
  rightly: {
    tone: 'good',
    title: 'Still so, and rightly',
    text: 'Each is another address of a page that can be indexed, or a login, search or filter that is usually kept out and has no clicks in your lists.',
    fix: '',
  },
};

function besideGoogle(reason: string, { diagnosis, canonicals }: PageNow): string {
  const isAboutCanonical = DUPLICATE.test(reason) && diagnosis.status === 'indexable';
  const now = isAboutCanonical
    ? `It names ${canonicals.length > 0 ? 'itself as' : 'no'} canonical`
    : reasonOf(diagnosis);
  const leaks = isIndexedThoughBlocked(reason) && hasCause(diagnosis, 'blocked_by_robots');
  return `Google: ${reason}. Now: ${now}.${leaks ? ' Only a noindex that Google may fetch removes it.' : ''}`;
}

/** For one page by itself, outside any group. */
export const describeBesideGoogle = (reason: string, page: PageNow): string =>
  `${GROUPS[googleState(reason, page)].title}. ${besideGoogle(reason, page)}`;

export interface BesideGoogle {
  groups: PageGroup[];
  /** The URLs that need no fix, even if they cannot be indexed. */
  retired: Set<string>;
}

/** Sorts the pages that Search Console gave a reason for. */
export function judgeBesideGoogle(
  listed: readonly PageNow[],
  reasons: ReadonlyMap<string, string>,
  weight: Weight | null,
): BesideGoogle {
  const reasonFor = (url: string): string => reasons.get(url) as string;
  function keyOf(page: PageNow): string {
    const reason = reasonFor(page.url);
    const state = googleState(reason, page);
    const isRight = isSoundAlias(page) || (isKeptOutAsUsual(reason, page) && !weight?.of(page.url));
    return state === 'still_so' && isRight ? 'rightly' : state;
  }
  const byKey = groupBy(listed, keyOf);
  const groups = Object.entries(GROUPS).flatMap(([key, group]) => {
    const pages = byKey
      .get(key)
      ?.map((page) => ({ url: page.url, detail: besideGoogle(reasonFor(page.url), page) }));
    return pages ? { ...group, key, ...rankedBy(weight, pages) } : [];
  });
  // A page that had clicks needs a successor.
  const retired = ['fixed', 'rightly']
    .flatMap((key) => byKey.get(key) ?? [])
    .filter(
      ({ url, diagnosis }) =>
        !weight?.of(url) || hasCause(diagnosis, 'page_redirects') || pointsOn(diagnosis),
    );
  return { groups, retired: new Set(retired.map(({ url }) => url)) };
}

/** Those of a check's pages that have a reason. */
export const pagesWithReason = (
  pages: readonly CheckedPage[],
  reasons: ReadonlyMap<string, string>,
): PageNow[] =>
  pages.flatMap(({ url, diagnosis, served }) => (reasons.has(url) ? pageNow(url, diagnosis, served) : []));
