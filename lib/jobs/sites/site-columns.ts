import { LARGE_SEARCH_CRAWLERS } from '../../answers/findings/closed-crawlers.ts';
import type { Finding } from '../../answers/findings/finding.ts';
import { isAtLeast, SEVERITIES, worstSeverity } from '../../answers/findings/finding.ts';
import { mayBeDeliberate } from '../../answers/findings/names.ts';
import { AI_WORDING } from '../../answers/report/ai-wording.ts';
import { noticeFor } from '../../answers/report/file-report.ts';
import { otherHostOf } from '../../answers/report/wording.ts';
import { aiStatements, generalPreference } from '../../answers/signals/ai/statements.ts';
import { UNSEEN_PAGE } from '../../answers/signals/page.ts';
import { html, htmlDocument, htmlTable } from '../../base/text/html.ts';
import { capitalise, count, formatNumber } from '../../base/text/phrases.ts';
import type { AiUse } from '../../engine/crawlers/purposes.ts';
import { AI_USES, crawlersFor } from '../../engine/crawlers/purposes.ts';
import { describeProblem } from '../../net/fetch/failure-wording.ts';
import type { Snapshot } from '../../net/snapshot/snapshot.ts';
import { robotsOf, stateOf } from '../../net/snapshot/snapshot.ts';
import type { SnapshotState } from '../../net/snapshot/state.ts';
import { siteName } from '../drafts/open.ts';
import type { UrlSet } from '../inputs/url-set.ts';
import type { UseState } from '../policy/ai-state.ts';
import { describeUseState, isShutOut, stateOfUse } from '../policy/ai-state.ts';
import type { Policy } from '../policy/policy.ts';
import type { Departure } from '../policy/test-policy.ts';
import { findingsUnder } from '../policy/test-policy.ts';
import type { SiteState } from './site-record.ts';
import { MOST_SITES } from './site-record.ts';

/** One site at a glance. The fields from `search` on are null unless its file was read. */
export interface SiteRow {
  origin: string;
  /** How the latest request was answered. Null before the first. */
  served: {
    state: SnapshotState;
    status: number | null;
    label: string;
    isOrdinary: boolean;
    checkedAt: number;
  } | null;
  changedAt: number | null;
  /** The search crawlers that a catch-all disallows. */
  search: { shutOut: string[]; of: number } | null;
  ai: Record<AiUse, UseState & { signal: 'yes' | 'no' | 'conflict' | null }> | null;
  findings: Finding[] | null;
  /** Also null without a policy. */
  departures: Departure[] | null;
}

function servedOf(snapshot: Snapshot): SiteRow['served'] {
  const [state, notice, host] = [stateOf(snapshot), noticeFor(snapshot), otherHostOf(snapshot)];
  const label = snapshot.failure
    ? `No answer: ${describeProblem(snapshot)}`
    : state === 'missing'
      ? `None (${snapshot.status})`
      : (notice?.title.replace(/^robots.txt (was )?/, '') ??
        `${snapshot.status}${host ? ` from ${host}` : ''}`);
  return {
    state,
    status: snapshot.status,
    label: capitalise(label),
    isOrdinary: !notice || state === 'missing',
    checkedAt: snapshot.fetchedAt,
  };
}

export function siteRow(
  origin: string,
  { lastRead, failed, changedAt }: SiteState,
  policy: Policy | null,
): SiteRow {
  const latest = failed ?? lastRead;
  const row = { origin, served: latest && servedOf(latest), changedAt };
  if (failed || !lastRead) return { ...row, search: null, ai: null, findings: null, departures: null };
  const robots = robotsOf(lastRead);
  const statements = aiStatements({ url: `${origin}/`, robots, page: UNSEEN_PAGE, now: lastRead.fetchedAt });
  const { departures, findings } = findingsUnder(lastRead, policy);
  const search = crawlersFor('search');
  const stateOfEach = AI_USES.map((use) => [
    use,
    { ...stateOfUse(robots, use), signal: generalPreference(statements.filter((each) => each.use === use)) },
  ]);
  return {
    ...row,
    search: {
      shutOut: search.filter((crawler) => isShutOut(robots, crawler)).map(({ token }) => token),
      of: search.length,
    },
    ai: Object.fromEntries(stateOfEach),
    findings,
    departures: policy && departures,
  };
}

export interface SiteCell {
  text: string;
  tone?: 'good' | 'warn' | 'bad';
  /** Higher needs more attention. */
  rank: number | string;
  /** What the text sums up. */
  details?: string[];
}

const UNKNOWN: SiteCell = { text: '–', rank: -1 };
const brokenIn = (findings: Finding[]): Finding[] =>
  findings.filter((finding) => !mayBeDeliberate(finding) && finding.severity !== 'info');

function aiCell(use: AiUse, { ai }: SiteRow): SiteCell {
  if (!ai) return UNKNOWN;
  const { closed, limited, signal, stance } = ai[use];
  const says =
    signal === 'no' && stance !== 'refuse'
      ? '; a signal refuses it'
      : signal === 'conflict'
        ? '; its signals conflict'
        : '';
  return {
    text: describeUseState(ai[use]) + says,
    rank: closed.length + limited.length / 2,
    details: [...closed, ...limited],
  };
}

/** The table's columns, for the screen and every export alike. */
export const SITE_COLUMNS: Record<string, (row: SiteRow) => SiteCell> = {
  Site: ({ origin }) => ({ text: siteName(origin), rank: siteName(origin) }),
  'robots.txt': ({ served, search }) =>
    served
      ? {
          text: served.label,
          tone: !search ? 'bad' : served.isOrdinary ? undefined : 'warn',
          rank: !search ? 2 : Number(!served.isOrdinary),
        }
      : { text: 'Not checked', rank: -1 },
  Search({ search }) {
    if (!search) return UNKNOWN;
    const { shutOut, of } = search;
    const isSerious = LARGE_SEARCH_CRAWLERS.some(({ token }) => shutOut.includes(token));
    const text =
      shutOut.length === 0
        ? 'None blocked'
        : shutOut.length === of
          ? 'All blocked'
          : `Blocks ${shutOut[0]}${shutOut.length > 1 ? ` +${shutOut.length - 1}` : ''}`;
    return {
      text,
      tone: isSerious ? 'bad' : undefined,
      rank: shutOut.length + (isSerious ? 100 : 0),
      details: shutOut,
    };
  },
  ...Object.fromEntries(AI_USES.map((use) => [AI_WORDING[use].short, (row: SiteRow) => aiCell(use, row)])),
  Findings({ findings }) {
    if (!findings) return UNKNOWN;
    const broken = brokenIn(findings);
    const worst = worstSeverity(broken);
    if (!worst) return { text: 'None to fix', rank: 0, details: findings.map(({ title }) => title) };
    const tone = isAtLeast(worst, 'high') ? 'bad' : worst === 'medium' ? 'warn' : undefined;
    return {
      text: `${broken.length} to fix`,
      tone,
      rank: (5 - SEVERITIES.indexOf(worst)) * 100 + broken.length,
      details: broken.map(({ title }) => title),
    };
  },
  Policy: ({ departures }) =>
    !departures
      ? UNKNOWN
      : departures.length === 0
        ? { text: 'Follows', tone: 'good', rank: 0 }
        : {
            text: count(departures.length, 'departure'),
            tone: 'bad',
            rank: departures.length,
            details: departures.map(({ title, effect }) => `${title}. ${effect}`),
          },
  'Last change': ({ changedAt }) =>
    changedAt ? { text: new Date(changedAt).toISOString().slice(0, 10), rank: changedAt } : UNKNOWN,
};

export const SITE_FILTERS: Record<string, (row: SiteRow) => boolean> = {
  'All sites': () => true,
  'Depart from the policy': ({ departures }) => Boolean(departures?.length),
  'Could not be read': ({ served, search }) => served !== null && search === null,
  'Block a search crawler': ({ search }) => Boolean(search?.shutOut.length),
  'Have something to fix': ({ findings }) => brokenIn(findings ?? []).length > 0,
  'Have changed': ({ changedAt }) => changedAt !== null,
};

export function sortSites(rows: readonly SiteRow[], column: string, isReversed: boolean): SiteRow[] {
  const ranked = rows.map((row) => ({ row, rank: SITE_COLUMNS[column]?.(row).rank ?? 0 }));
  ranked.sort((a, b) =>
    typeof a.rank === 'string' ? a.rank.localeCompare(String(b.rank)) : Number(b.rank) - a.rank,
  );
  return (isReversed ? ranked.reverse() : ranked).map(({ row }) => row);
}

export function summariseSites(rows: readonly SiteRow[]): string {
  const amount = (filter: string): number =>
    rows.filter(SITE_FILTERS[filter] as (row: SiteRow) => boolean).length;
  const following = rows.filter(({ departures }) => departures?.length === 0).length;
  const policy = following > 0 ? 'it' : 'the policy';
  const parts: [number, string, string][] = [
    [following, 'follows the policy', 'follow the policy'],
    [amount('Depart from the policy'), `departs from ${policy}`, `depart from ${policy}`],
    [amount('Have something to fix'), 'has something to fix', 'have something to fix'],
    [amount('Could not be read'), 'could not be read', 'could not be read'],
    [rows.filter(({ served }) => !served).length, 'is not checked', 'are not checked'],
  ];
  const said = parts.filter(([number]) => number > 0).map((part) => count(...part));
  return [count(rows.length, 'site'), said.join(', ')].filter(Boolean).join(': ');
}

const cellsOf = (row: SiteRow): SiteCell[] => Object.values(SITE_COLUMNS).map((cell) => cell(row));

export const sitesAsRows = (rows: readonly SiteRow[]): string[][] => [
  Object.keys(SITE_COLUMNS),
  ...rows.map((row) => cellsOf(row).map(({ text }) => text)),
];

export const sitesAsJson = (rows: readonly (SiteRow & { change?: string | null })[]): object => ({
  formatVersion: 1,
  sites: rows,
});

export function sitesAsHtml(rows: readonly SiteRow[], now: number): string {
  const table = htmlTable(
    Object.keys(SITE_COLUMNS),
    rows.map((row) =>
      cellsOf(row).map(({ text, tone }) => html`<span class="${tone ? `toned ${tone}` : ''}">${text}</span>`),
    ),
  );
  const entries = rows.flatMap(({ origin, departures, findings }) => {
    const all = [...(departures ?? []), ...brokenIn(findings ?? [])];
    return all.length > 0
      ? [
          html`<section class="entry warn"><h3>${siteName(origin)}</h3><ul>${all.map(({ title, effect }) => html`<li>${title}. <span class="muted">${effect}</span></li>`)}</ul></section>`,
        ]
      : [];
  });
  return htmlDocument(
    'robots.txt across sites',
    now,
    html`<div class="summary"><h2>${summariseSites(rows)}</h2></div>${table}${entries.length > 0 && html`<h2>What to look at</h2>${entries}`}`,
  );
}

/** The origins in a pasted list or a file, which may name each site by its domain or by any page. */
export function originsIn({ origins }: UrlSet): string[] {
  if (origins.size > MOST_SITES)
    throw new Error(
      `The list has ${formatNumber(origins.size)} sites, and the limit is ${formatNumber(MOST_SITES)}.`,
    );
  return [...origins.keys()];
}
