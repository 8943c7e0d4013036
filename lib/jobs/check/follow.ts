// For a site that has moved: a redirect is then no fault, and what counts is where it ends.

import type { Fact } from '../../answers/diagnosis/facts.ts';
import { isPermanent } from '../../answers/diagnosis/redirects.ts';
import type { Cause, CauseEffect, Diagnosis } from '../../answers/diagnosis/types.ts';
import { causeInWords } from '../../answers/diagnosis/wording/in-words.ts';
import { STATUSES } from '../../answers/site/page.ts';
import { isUrlWithoutTracking, sameUrl } from '../../base/url/identity.ts';
import type { KnownCrawler } from '../../engine/crawlers/types.ts';
import type { Redirect } from '../../net/fetch/resource.ts';

/** A redirect may pass tracking parameters on. */
export const isAsPlanned = (landing: string, planned: string): boolean =>
  sameUrl(landing, planned) || isUrlWithoutTracking(planned, landing);

interface Way {
  /** The diagnosis of the last URL that was judged. */
  end: Diagnosis & { url: string };
  redirects: Cause[];
  isTemporary: boolean;
}

/** The request as the crawler follows the redirects, so what it meets at their end stands in the first URL's diagnosis. */
function withRefusals(end: Way['end'], first: Diagnosis): Way['end'] {
  const met = first.causes.filter(({ id }) => id === 'crawler_refused' || id === 'crawler_gets_other_page');
  const status = STATUSES.find((each) => each === end.status || met.some(({ effect }) => effect === each));
  return { ...end, status: status ?? end.status, causes: [...end.causes, ...met] };
}

/** Where a URL's redirects lead, by status, refresh or script. `hops` are those by status. */
export function wayFrom(url: string, diagnosis: Diagnosis, hops: readonly Redirect[]): Way {
  const redirects: Cause[] = [];
  let end = { ...diagnosis, url };
  for (; end.target; end = end.target)
    redirects.push(...end.causes.filter(({ id }) => id === 'page_redirects'));
  const isTemporary =
    redirects.some(({ effect }) => effect !== 'excluded') || hops.some(({ status }) => !isPermanent(status));
  return { end: redirects.length > 0 ? withRefusals(end, diagnosis) : end, redirects, isTemporary };
}

/** The diagnosis of the page at which a URL ends up. That must be `expected`, by permanent redirects, if it is given. */
export function followed(
  url: string,
  diagnosis: Diagnosis,
  hops: readonly Redirect[],
  crawler: KnownCrawler,
  expected?: string,
): Diagnosis {
  const { end, redirects, isTemporary } = wayFrom(url, diagnosis, hops);
  const evidence = redirects.flatMap((cause) => cause.evidence);
  // If the redirects lead to no page, or nothing was seen, the diagnosis already says so.
  const isSeen =
    redirects.length > 0 ||
    (end.causes.every(({ step, effect }) => effect === 'note' || step !== 'robots') &&
      end.status !== 'unconfirmed' &&
      hops.length === 0);
  const causeOf = (id: string, effect: CauseEffect, fact: Fact): Cause =>
    causeInWords({ id, step: 'status', effect, ...fact }, crawler);
  const facts: Fact[] = [];
  if (expected && isSeen && !isAsPlanned(end.url, expected))
    facts.push(
      redirects.length > 0
        ? { code: 'redirect_wrong_target', planned: expected, hops: evidence }
        : { code: 'redirect_missing', planned: expected },
    );
  if (expected && redirects.length > 0 && isTemporary)
    facts.push({ code: 'redirect_not_permanent', hops: evidence });
  const faults = facts.map((fact) => causeOf(fact.code, 'excluded', fact));
  const note =
    redirects.length > 0
      ? [
          causeOf('page_redirects', 'note', {
            code: 'followed_redirect',
            hops: evidence,
            isPermanent: !isTemporary,
          }),
        ]
      : [];
  // A map may well plan that.
  const sentHome = expected ? [] : diagnosis.causes.filter(({ code }) => code === 'sent_home');
  const isFault = ({ effect }: Cause): boolean => effect !== 'note';
  return {
    status:
      faults.length > 0
        ? 'excluded'
        : sentHome.length > 0 && end.status === 'indexable'
          ? 'at_risk'
          : end.status,
    causes: [
      ...faults,
      ...sentHome,
      ...end.causes.filter(isFault),
      ...(faults.length > 0 ? [] : note),
      ...end.causes.filter((each) => !isFault(each)),
    ],
    unchecked: end.unchecked,
    ...(redirects.length > 0 && { target: { url: end.url, status: end.status, causes: [], unchecked: [] } }),
  };
}
