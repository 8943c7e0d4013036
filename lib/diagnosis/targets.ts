import { describeProblem } from '../fetch/failure-wording.ts';
import type { Redirect } from '../fetch/resource.ts';
import { isSuccess } from '../fetch/resource.ts';
import type { PageLink } from '../signals/links.ts';
import { linksWithRel, refreshOf } from '../signals/links.ts';
import type { Page } from '../signals/page.ts';
import { wasNotRequested } from '../snapshot/state.ts';
import { reasonWithLine } from '../snapshot/verdict-wording.ts';
import { clip, count } from '../text/phrases.ts';
import { withoutFragment } from '../url/parse.ts';
import { noindexSources } from './causes/noindex.ts';
import type { Subject } from './types.ts';

const MOST_LISTED = 20;

/** Whether `url` is where these redirects start, and not where they end. */
export const leavesBy = (redirects: readonly Redirect[], url: string): boolean =>
  redirects[0]?.url === withoutFragment(url) &&
  withoutFragment(redirects.at(-1)?.location ?? '') !== withoutFragment(url);

export const canonicalTargets = (page: Page, url: string): string[] =>
  otherUrls(linksWithRel(page, 'canonical'), url);

export const hreflangTargets = (page: Page, url: string): string[] =>
  otherUrls(
    linksWithRel(page, 'alternate').filter(({ hreflang }) => hreflang),
    url,
  );

const otherUrls = (links: PageLink[], own: string): string[] => [
  ...new Set(
    links.flatMap(({ url, misplaced }) => (url && !misplaced && url !== withoutFragment(own) ? [url] : [])),
  ),
];

/** Evidence for each URL that a rule disallows. Those whose robots.txt is not at hand are noted as unchecked. */
export function disallowedAmong(
  urls: readonly string[],
  { verdictFor, skip }: Subject,
  noun: string,
): string[] {
  const verdicts = [...new Set(urls)].map((url) => ({ url, verdict: verdictFor(url) }));
  const unknown = verdicts.filter(
    ({ verdict }) => !verdict || (verdict.outcome !== 'allowed' && !verdict.rule),
  );
  if (unknown.length > 0)
    skip(
      `robots.txt was not read for ${count(unknown.length, noun)}, such as ${clip(unknown[0]?.url ?? '', 100)}.`,
    );
  const found = verdicts.flatMap(({ url, verdict }) =>
    verdict?.rule?.kind === 'disallow' ? [`${url}: ${reasonWithLine(verdict)}`] : [],
  );
  return found.length > MOST_LISTED
    ? [...found.slice(0, MOST_LISTED), `and ${found.length - MOST_LISTED} more`]
    : found;
}

/** Evidence for each target that is disallowed, or that a full check found to fail, redirect or say noindex. */
export function badTargets(urls: readonly string[], subject: Subject, noun: string): string[] {
  const unfetched: string[] = [];
  const fetched = urls.flatMap((url) => {
    const target = subject.check?.targets.get(url);
    if (subject.verdictFor(url)?.outcome !== 'allowed') return [];
    if (target?.redirects[0]) return [`${url}: it redirects to ${target.redirects[0].location}`];
    if (!target || (target.failure && wasNotRequested(target.failure.kind))) {
      unfetched.push(url);
      return [];
    }
    if (!isSuccess(target.status)) return [`${url}: ${describeProblem(target)}`];
    const refresh = target.page && refreshOf(target.page, url);
    return refresh
      ? [`${url}: it refreshes to ${refresh.url}`]
      : noindexSources(target.page, subject)
          .slice(0, 1)
          .map((source) => `${url}: ${source}`);
  });
  if (unfetched.length > 0)
    subject.skip(`${count(unfetched.length, `${noun} was`, `${noun}s were`)} not fetched.`);
  return [...disallowedAmong(urls, subject, noun), ...fetched];
}
