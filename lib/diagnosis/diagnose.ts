import type { KnownCrawler } from '../crawlers/types.ts';
import { describeProblem } from '../fetch/failure-wording.ts';
import { resolveIndexing } from '../signals/indexing.ts';
import { refreshOf } from '../signals/links.ts';
import type { Page } from '../signals/page.ts';
import { UNSEEN_PAGE } from '../signals/page.ts';
import { readPageRules } from '../signals/page-rules.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';
import { hasFailed } from '../snapshot/snapshot.ts';
import { judge } from '../snapshot/verdict.ts';
import { reasonText } from '../snapshot/verdict-wording.ts';
import { parseWebUrl } from '../url/parse.ts';
import { blockedByRobots } from './causes/blocked_by_robots.ts';
import { canonicalConflict } from './causes/canonical_conflict.ts';
import { canonicalElsewhere } from './causes/canonical_elsewhere.ts';
import { canonicalIgnored } from './causes/canonical_ignored.ts';
import { canonicalTargetBad } from './causes/canonical_target_bad.ts';
import { contentNeedsScript } from './causes/content_needs_script.ts';
import { crawlerGetsOtherPage } from './causes/crawler_gets_other_page.ts';
import { crawlerRefused } from './causes/crawler_refused.ts';
import { hreflangTargetBad } from './causes/hreflang_target_bad.ts';
import { noindex } from './causes/noindex.ts';
import { notInSitemap } from './causes/not_in_sitemap.ts';
import { pageError } from './causes/page_error.ts';
import { pageRedirects } from './causes/page_redirects.ts';
import { pageTooLarge } from './causes/page_too_large.ts';
import { redirectBlocked } from './causes/redirect_blocked.ts';
import { resourcesBlocked } from './causes/resources_blocked.ts';
import { leavesBy } from './targets.ts';
import type {
  Cause,
  CauseCheck,
  Diagnosis,
  DiagnosisInput,
  DiagnosisStatus,
  Step,
  Subject,
} from './types.ts';
import { NEEDS_FULL_CHECK, STEPS } from './types.ts';

/** In the order in which a crawler meets them, which ranks causes that have the same effect. */
export const CAUSES: CauseCheck[] = [
  blockedByRobots,
  redirectBlocked,
  pageError,
  pageRedirects,
  noindex,
  crawlerRefused,
  crawlerGetsOtherPage,
  canonicalTargetBad,
  canonicalConflict,
  canonicalElsewhere,
  canonicalIgnored,
  hreflangTargetBad,
  resourcesBlocked,
  contentNeedsScript,
  pageTooLarge,
  notInSitemap,
];

export const CAUSE_EFFECTS: Cause['effect'][] = ['excluded', 'unconfirmed', 'at_risk', 'note'];

/** The steps that could hide a cause, because part of the page was not seen. */
function unseenSteps(
  { page, check, crawler, now, verdict, snapshot }: Omit<Subject, 'skip'>,
  wasLookedAt: boolean,
): Diagnosis['unchecked'] {
  const unseen = (id: string, reason: string, ...steps: Step[]): Diagnosis['unchecked'] =>
    steps.map((step) => ({ id, step, reason }));
  const file =
    verdict.outcome === 'unconfirmed' || hasFailed(snapshot)
      ? unseen('robots', `${reasonText(verdict)}.`, 'robots')
      : [];
  if (!wasLookedAt) {
    const why = !check
      ? 'was not looked at'
      : check.served
        ? `was not read: ${describeProblem(check.served)}`
        : 'was not fetched, since robots.txt does not allow it';
    return [...file, ...unseen('page', `The page itself ${why}.`, ...STEPS.slice(1))];
  }
  const isAmbiguous =
    page.response &&
    page.document &&
    resolveIndexing(page, readPageRules(page, [crawler.token]), crawler, now).state === 'unconfirmed';
  return [
    ...file,
    ...(page.response
      ? []
      : unseen(
          'headers',
          'The page’s headers were not seen, and could hold a noindex.',
          'status',
          'indexing',
        )),
    ...(page.document
      ? []
      : unseen(
          'tags',
          'The page’s tags were not read, and could hold a noindex.',
          'indexing',
          'canonical',
          'resources',
        )),
    ...(isAmbiguous
      ? unseen(
          'headers',
          'This browser joins repeated headers, so a noindex that seems to be for another crawler may apply to all.',
          'indexing',
        )
      : []),
  ];
}

/** Whether one crawler can index one URL, and the causes if not. */
export function diagnose(input: DiagnosisInput, crawler: KnownCrawler, followsRefresh = true): Diagnosis {
  const { url, snapshot, reading, check } = input;
  const fileFor = (each: string): Snapshot | undefined => {
    const origin = parseWebUrl(each)?.origin ?? '';
    return origin === new URL(url).origin ? snapshot : check?.files.get(origin);
  };
  const redirects = input.page?.response?.redirects ?? check?.served?.redirects ?? [];
  const leaves = leavesBy(redirects, url);
  // The page at the end of a redirect is the target's, and says nothing of this URL.
  const seen = input.page && {
    ...input.page,
    response:
      input.page.response ?? (redirects.length === 0 ? (check?.served?.page?.response ?? null) : null),
  };
  const page = (!leaves && seen) || UNSEEN_PAGE;
  const subject = {
    ...input,
    page,
    crawler,
    redirects,
    verdict: judge(snapshot, url, crawler, reading),
    verdictFor(each: string) {
      const file = fileFor(each);
      return file ? judge(file, each, crawler, reading) : null;
    },
  };

  const unchecked = unseenSteps(subject, Boolean(seen) || leaves).filter(
    ({ id }) => !leaves || id === 'robots',
  );
  const hasContent = !leaves && Boolean(seen) && (page.response?.status ?? 200) < 400;
  const causes = CAUSES.flatMap(({ id, step, isOnRequest, needsContent, find }): Cause[] => {
    function skip(reason: string): null {
      unchecked.push({ id, reason });
      return null;
    }
    if (needsContent && !hasContent) return [];
    const found = isOnRequest && !check ? skip(NEEDS_FULL_CHECK) : find({ ...subject, skip });
    return found ? [{ id, step, ...found }] : [];
  }).sort((a, b) => CAUSE_EFFECTS.indexOf(a.effect) - CAUSE_EFFECTS.indexOf(b.effect));

  const target =
    leaves || followsRefresh ? diagnoseTarget(leaves ? input.page : null, subject, fileFor) : undefined;
  const effects = [causes[0]?.effect, unchecked.some(({ step }) => step) && 'unconfirmed', target?.status];
  const status = (CAUSE_EFFECTS.slice(0, 3).find((effect) => effects.includes(effect as never)) ??
    'indexable') as DiagnosisStatus;
  return { status, causes, unchecked, ...(target && { target }) };
}

/** `landed` is the page at the end of the URL's redirects. Without it, a refresh may lead on. */
function diagnoseTarget(
  landed: Page | null | undefined,
  { page, url, check, crawler, reading, now, snapshot: own }: Omit<Subject, 'skip'>,
  fileFor: (url: string) => Snapshot | undefined,
): Diagnosis['target'] {
  const served = landed ? check?.served : check?.targets.get(refreshOf(page, url)?.url ?? '');
  const target = landed ?? served?.page;
  const snapshot = target?.response && fileFor(target.response.url);
  if (!target?.response || !snapshot) return undefined;
  const direct = { ...target, response: { ...target.response, redirects: [] } };
  const files = new Map([...(check?.files ?? []), [own.origin, own]]);
  const ofTarget =
    landed && check && served
      ? { ...check, files, served: { ...served, page: direct, redirects: [] }, asCrawler: new Map() }
      : null;
  const input = { url: target.response.url, snapshot, reading, now, page: direct, check: ofTarget };
  return { url: input.url, ...diagnose(input, crawler, false) };
}
