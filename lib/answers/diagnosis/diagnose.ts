import { parseWebUrl } from '../../base/url/parse.ts';
import type { KnownCrawler } from '../../engine/crawlers/types.ts';
import { isSuccess } from '../../net/fetch/resource.ts';
import type { Snapshot } from '../../net/snapshot/snapshot.ts';
import { judge } from '../../net/snapshot/verdict.ts';
import { CAUSES } from './causes.ts';
import { crawlerPageOf } from './crawler-page.ts';
import { redirectIn } from './redirects.ts';
import { fetchedTarget } from './targets.ts';
import type { Cause, Diagnosis, DiagnosisInput, DiagnosisStatus, Subject } from './types.ts';
import { unseenSteps } from './unseen.ts';

const CAUSE_EFFECTS: Cause['effect'][] = ['excluded', 'unconfirmed', 'at_risk', 'note'];

function fileFor({ snapshot, evidence }: Omit<DiagnosisInput, 'page'>, url: string): Snapshot | undefined {
  const origin = parseWebUrl(url)?.origin;
  return [snapshot, ...(evidence?.files ?? [])].find((file) => file.origin === origin);
}

/** Whether one crawler can index one URL, and the causes if not. */
export function diagnose(input: DiagnosisInput, crawler: KnownCrawler, followsRedirects = true): Diagnosis {
  const { url, snapshot, reading, evidence } = input;
  // A file on disk stands for any site.
  const own = { ...input, snapshot: { ...snapshot, origin: new URL(url).origin } };
  const subject = {
    ...input,
    ...crawlerPageOf(input, crawler),
    crawler,
    verdict: judge(snapshot, url, crawler, reading),
    verdictFor(each: string) {
      const file = fileFor(own, each);
      return file ? judge(file, each, crawler, reading) : null;
    },
  };
  const { page } = subject;
  const unchecked = unseenSteps(subject);
  const hasContent =
    Boolean(page.response ?? page.document) &&
    isSuccess(page.response?.status ?? 200) &&
    !redirectIn(page, url);
  let checking = '';
  function skip(reason: string): null {
    unchecked.push({ id: checking, reason });
    return null;
  }
  const skippable = { ...subject, skip };
  const causes = CAUSES.flatMap(({ id, step, isOnRequest, needsContent, find }): Cause[] => {
    checking = id;
    if (needsContent && !hasContent) return [];
    const found =
      isOnRequest && !evidence?.full
        ? skip('Only a full check sees the crawler’s own answer, the link targets and the sitemaps.')
        : find(skippable);
    return found ? [{ id, step, ...found }] : [];
  }).sort((a, b) => CAUSE_EFFECTS.indexOf(a.effect) - CAUSE_EFFECTS.indexOf(b.effect));

  const leadsOn = causes.some(({ id, effect }) => id === 'page_redirects' && effect !== 'note');
  const target = leadsOn && followsRedirects ? diagnoseTarget(subject) : undefined;
  const effects = [causes[0]?.effect, unchecked.some(({ step }) => step) && 'unconfirmed', target?.status];
  const status = (CAUSE_EFFECTS.slice(0, 3).find((effect) => effects.includes(effect as never)) ??
    'indexable') as DiagnosisStatus;
  return { status, causes, unchecked, ...(target && { target }) };
}

/** Of the page at the end of the URL's redirects, or the one that its refresh names. */
function diagnoseTarget(subject: Omit<Subject, 'skip'>): Diagnosis['target'] {
  const { page, url, evidence, reply, leaving, crawler, reading, now } = subject;
  const isLanding = leaving.length > 0;
  const reached = isLanding ? reply : fetchedTarget(evidence, redirectIn(page, url)?.url ?? url);
  const snapshot = reached && fileFor(subject, reached.url);
  if (!evidence || !reached?.page || !snapshot) return undefined;
  const ofTarget = {
    served: { ...reached, redirects: [] },
    files: [subject.snapshot, ...evidence.files],
    full: isLanding && evidence.full ? { ...evidence.full, asCrawler: [], visitorText: null } : undefined,
  };
  const input = { url: reached.url, snapshot, reading, now, evidence: ofTarget };
  return { url: input.url, ...diagnose(input, crawler, isLanding) };
}
