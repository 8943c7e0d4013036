import { isAtLeast, SEVERITIES } from '../findings/finding.ts';
import type { ChangesSince } from './baseline.ts';
import { besideBaseline, changesSince } from './baseline.ts';
import type { CheckGap, Intent, SiteEvidence } from './evidence.ts';
import type { JudgedPages, SiteFinding } from './finding.ts';
import { duplicates, twinsAmong } from './findings/duplicates.ts';
import {
  brokenLinks,
  brokenResources,
  crawlTraps,
  developmentLinks,
  orphans,
  redirectedLinks,
} from './findings/links.ts';
import { notIndexable, notKeptOut } from './findings/not-indexable.ts';
import { pageFaults } from './findings/page-faults.ts';
import { textNeedsScripts } from './findings/scripts.ts';
import { invalidSitemaps, unlistedPages } from './findings/sitemaps.ts';
import type { PageRow } from './page.ts';
import { rolesIn } from './roles.ts';
import type { SiteSummary } from './summary.ts';
import { summariseSite } from './summary.ts';

/** A site, judged by what its owner meant. */
export interface Judgement {
  rows: PageRow[];
  /** The worst first, and new before old. */
  findings: SiteFinding[];
  summary: SiteSummary;
  /** Every URL that was found has been seen, apart from those of a trap. */
  isComplete: boolean;
  gaps: CheckGap[];
  /** Null without a baseline. */
  since: ChangesSince | null;
}

function findingsOf(site: JudgedPages): SiteFinding[] {
  const ofPages = [notIndexable, notKeptOut, pageFaults].flatMap((find) => find(site));
  if (site.home === null) return ofPages;
  const twins = twinsAmong(site.standings);
  return [
    ...ofPages,
    ...[
      invalidSitemaps,
      brokenLinks,
      brokenResources,
      developmentLinks,
      orphans,
      crawlTraps,
      textNeedsScripts,
      redirectedLinks,
    ].flatMap((find) => find(site)),
    ...duplicates(twins),
    ...unlistedPages(site, twins),
  ];
}

function weighed(finding: SiteFinding, { of }: NonNullable<Intent['weight']>): SiteFinding {
  const order = finding.urls
    .map((url, at) => ({ url, detail: finding.details[at], worth: of(url) }))
    .sort((a, b) => b.worth - a.worth);
  return {
    ...finding,
    urls: order.map(({ url }) => url),
    details: order.flatMap(({ detail }) => detail ?? []),
    weight: order.reduce((sum, { worth }) => sum + worth, 0),
  };
}

/** Lost pages come before other faults that are as severe, and then what costs most. */
const byCost = (a: SiteFinding, b: SiteFinding): number =>
  SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) ||
  Number(b.isNew ?? false) - Number(a.isNew ?? false) ||
  Number(b.id === 'site_not_indexable') - Number(a.id === 'site_not_indexable') ||
  Number('shutsOut' in b) - Number('shutsOut' in a) ||
  (b.weight ?? 0) - (a.weight ?? 0) ||
  (isAtLeast(a.severity, 'high') ? b.urls.length - a.urls.length : 0);

/** `others` are the findings about robots.txt and the host, which are ranked with the rest. */
export function judgePages(
  evidence: SiteEvidence,
  intent: Intent = {},
  others: SiteFinding[] = [],
): Judgement {
  const { baseline, weight, ignore = [] } = intent;
  const standings = rolesIn(evidence, intent);
  const found = [...findingsOf({ ...evidence, standings, intent }), ...others].filter(
    ({ id }) => !ignore.includes(id),
  );
  const ranked = weight ? found.map((finding) => weighed(finding, weight)) : found;
  const findings = (baseline ? besideBaseline(ranked, baseline) : ranked).sort(byCost);

  const rows = standings.map(({ page, role }) => ({ role, ...page }));
  const isComplete =
    evidence.isWhole &&
    rows.every(({ role, diagnosis }) => diagnosis.status !== 'unconfirmed' || role === 'kept_out');
  return {
    rows,
    findings,
    summary: summariseSite(standings, findings, {
      waiting: evidence.waiting,
      isComplete,
      isList: evidence.home === null,
      weight,
    }),
    isComplete,
    gaps: evidence.gaps,
    since: baseline ? changesSince(baseline, rows, findings, isComplete) : null,
  };
}
