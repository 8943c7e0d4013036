import { groupBy } from '../../base/text/group-by.ts';
import { amountOf, count, formatNumber, listOf, shareOf } from '../../base/text/phrases.ts';
import type { DiagnosisTone } from '../diagnosis/summary.ts';
import type { DiagnosisStatus } from '../diagnosis/types.ts';
import { isAtLeast } from '../findings/finding.ts';
import { mayBeDeliberate } from '../findings/names.ts';
import type { Intent } from './evidence.ts';
import type { SiteFinding } from './finding.ts';
import type { PageResult, Role } from './page.ts';
import { ROLES, STATUSES } from './page.ts';
import type { Standing } from './roles.ts';

export type StatusCounts = Record<DiagnosisStatus, number>;

export type SiteTone = 'good' | 'warn' | 'bad' | 'unknown';

/** All that the screen, the report and the command say first. */
export interface SiteSummary {
  tone: SiteTone;
  headline: string;
  /** What else was found, and what it costs. */
  remark: string;
  /** Of the pages alone. */
  counts: StatusCounts;
  roles: Record<Role, number>;
  waiting: number;
}

export function countStatuses(results: readonly Pick<PageResult, 'diagnosis'>[]): StatusCounts {
  const counts = { excluded: 0, unconfirmed: 0, at_risk: 0, indexable: 0 };
  for (const { diagnosis } of results) counts[diagnosis.status]++;
  return counts;
}

export const STATUS_TONES: Record<DiagnosisStatus, DiagnosisTone> = {
  excluded: 'bad',
  unconfirmed: 'plain',
  at_risk: 'warn',
  indexable: 'good',
};

export const describeCounts = (counts: StatusCounts): string =>
  STATUSES.flatMap((status) =>
    counts[status] > 0 ? `${formatNumber(counts[status])} ${status.replace('_', ' ')}` : [],
  ).join(', ');

/** The headline's own count covers these. */
const IN_THE_COUNT = ['site_not_indexable', 'pages_not_indexable', 'pages_lost', 'pages_at_risk'];

/** A finding about robots.txt that says no more than one about pages has said. */
function isEcho({ id }: SiteFinding, all: readonly SiteFinding[]): boolean {
  const blocked = all.filter(({ cause }) => cause === 'blocked_by_robots');
  if (id === 'sitemap_urls_disallowed') return blocked.some(({ severity }) => severity !== 'info');
  return (
    (id === 'robots_blocks_all' || id === 'robots_blocks_search') &&
    blocked.some((each) => each.id === 'site_not_indexable')
  );
}

/** What an owner should act on. An AI crawler that is blocked is taken for a choice. */
export const thingsToFix = (findings: readonly SiteFinding[]): SiteFinding[] =>
  findings.filter(
    (finding) => finding.severity !== 'info' && !mayBeDeliberate(finding) && !isEcho(finding, findings),
  );

export const questionsIn = (findings: readonly SiteFinding[]): SiteFinding[] =>
  findings.filter(({ severity, question }) => severity === 'info' && question);

function countSentence({ excluded, at_risk, unconfirmed, indexable }: StatusCounts, waiting: number): string {
  const all = excluded + at_risk + unconfirmed + indexable;
  const pages = `${count(all, 'page')}${waiting > 0 ? ' checked' : ''}`;
  if (all === 0) return waiting > 0 ? 'No page has been checked' : 'No page is meant for search';
  const of = (amount: number): string =>
    amount < all
      ? `${formatNumber(amount)} of ${pages}`
      : all === 1
        ? `The one page${waiting > 0 ? ' checked' : ''}`
        : `All ${pages}`;
  if (excluded > 0)
    return `${of(excluded)} cannot be indexed${at_risk > 0 ? `, and ${formatNumber(at_risk)} more may not be` : ''}`;
  if (at_risk > unconfirmed) return `${of(at_risk)} may not be indexed`;
  return unconfirmed > 0 ? `${of(unconfirmed)} could not be checked` : `${of(all)} can be indexed`;
}

const OTHER_ROLES: [Role, one: string, many: string][] = [
  ['alias', 'other address of a page', 'other addresses of pages'],
  ['kept_out', 'URL that is kept out', 'URLs that are kept out'],
  ['dead', 'dead URL', 'dead URLs'],
  ['file', 'file', 'files'],
];

export function summariseSite(
  standings: readonly Standing[],
  findings: readonly SiteFinding[],
  {
    waiting,
    isComplete,
    isList,
    weight,
  }: Pick<Intent, 'weight'> & { waiting: number; isComplete: boolean; isList: boolean },
): SiteSummary {
  const byRole = groupBy(standings, ({ role }) => role);
  const pages = (byRole.get('page') ?? []).map(({ page }) => page);
  const roles = Object.fromEntries(
    ROLES.map((role) => [role, byRole.get(role)?.length ?? 0]),
  ) as SiteSummary['roles'];
  const [counts, toFix, questions] = [
    countStatuses(pages),
    thingsToFix(findings),
    questionsIn(findings).length,
  ];

  const siteWide = toFix.find(({ id }) => id === 'site_not_indexable');
  const isCounted = ({ id }: SiteFinding): boolean =>
    IN_THE_COUNT.includes(id) || (id === 'sitemap_url_not_indexable' && counts.indexable < pages.length);
  const next = toFix.find((finding) => !isCounted(finding) && isAtLeast(finding.severity, 'medium'));
  // A site without a page is in doubt, but a list may well hold only aliases.
  const needsNoPage = isList && pages.length === 0 && waiting === 0 && standings.length > 0;
  const counted = needsNoPage ? 'No URL of the list needs to be indexed' : countSentence(counts, waiting);
  const headline = siteWide ? `${siteWide.title}.` : `${counted}.${next ? ` ${next.title}.` : ''}`;

  const lost = (byRole.get('page') ?? []).reduce(
    (sum, { page, fault }) => sum + (fault ? (weight?.of(page.url) ?? 0) : 0),
    0,
  );
  const others = OTHER_ROLES.flatMap(([role, one, many]) =>
    roles[role] > 0 ? count(roles[role], one, many) : [],
  );
  const remarks = [
    weight &&
      lost > 0 &&
      `The pages that are left out had ${amountOf(lost, weight.name)}, ${shareOf(lost, weight.total)} of the list’s.`,
    waiting > 0 && `${count(waiting, 'more URL was', 'more URLs were')} found, and not checked.`,
    questions > 0 && `There ${questions > 1 ? 'are' : 'is'} ${count(questions, 'question')} for you.`,
    others.length > 0 && `Not counted as pages: ${listOf(others)}.`,
  ];

  const worst = toFix[0]?.severity ?? 'info';
  const isDoubted = counts.unconfirmed > 0 || (pages.length === 0 && !needsNoPage);
  const tone = isAtLeast(worst, 'high')
    ? 'bad'
    : isDoubted
      ? 'unknown'
      : worst === 'medium' || counts.at_risk > 0
        ? 'warn'
        : isComplete
          ? 'good'
          : 'unknown';
  return { tone, headline, remark: remarks.filter(Boolean).join(' '), counts, roles, waiting };
}
