import type { Finding } from '../answers/findings/finding.ts';
import { isAtLeast } from '../answers/findings/finding.ts';
import { SITE_CSV_COLUMNS, siteCells } from '../answers/site/columns.ts';
import { asSiteFinding } from '../answers/site/finding.ts';
import type { Judgement } from '../answers/site/judge.ts';
import { judgePages } from '../answers/site/judge.ts';
import type { CheckedPage, PageRow } from '../answers/site/page.ts';
import { familyOf } from '../answers/site/patterns.ts';
import { countRendered, describeRendering } from '../answers/site/rendered.ts';
import { pagesAsHtml } from '../answers/site/report.ts';
import type { Lead, PageGroup, Section } from '../answers/site/sections.ts';
import { DRAFT_NOTICE, leadOf, sectionsOf } from '../answers/site/sections.ts';
import { groupBy } from '../base/text/group-by.ts';
import { urlKey } from '../base/url/identity.ts';
import { crawlerNamed } from '../engine/crawlers/lookup.ts';
import { followed } from '../jobs/check/follow.ts';
import { googleState, judgeBesideGoogle, pageNow, pagesWithReason } from '../jobs/check/google.ts';
import { judgeMove, movedUrl } from '../jobs/check/move.ts';
import { googleReasons } from '../jobs/inputs/search-console.ts';
import type { UrlSet } from '../jobs/inputs/url-set.ts';
import type { Weight } from '../jobs/inputs/weight.ts';
import type { Policy } from '../jobs/policy/policy.ts';
import { intentIn } from '../jobs/policy/policy.ts';
import { NO_SITE } from '../net/snapshot/snapshot.ts';
import type { DiagnosedCheck } from './judged-check.ts';

const MOST_PATTERNS = 30;

/** Some rows of the table, with a name for them. */
export interface PickedRows {
  name: string;
  has(url: string): boolean;
}

export function rowsOf({ title, pages }: PageGroup): PickedRows {
  const urls = new Set(pages.map(({ url }) => url));
  return { name: title, has: (url) => urls.has(url) };
}

/** What the Pages view says of a check, and hands on. */
export interface PagesOutline extends Judgement {
  /** No more pages are being fetched. */
  isSettled: boolean;
  /** The answer: about the move, if the list is a redirect map, and else about the pages. */
  lead: Lead;
  isMove: boolean;
  sections: Section[];
  rowOf(url: string): PageRow | undefined;
  /** What the table can be narrowed to: each finding, and the largest patterns. */
  picks(): PickedRows[];
  html(now: number): string;
  /** With a row for each of these URLs, or else for all. */
  csv(urls?: readonly string[]): (string | number | null)[][];
}

export interface OutlineInput {
  origin: string;
  check: DiagnosedCheck;
  /** The user's list, and what a check of the whole site has found. */
  pages: UrlSet;
  weight: Weight | null;
  policy: Policy | null;
  /** The findings about robots.txt, of which the serious ones belong here too. */
  ofFile: Finding[];
  isDraft: boolean;
}

export function outlineOf({
  origin,
  check,
  pages,
  weight,
  policy,
  ofFile,
  isDraft,
}: OutlineInput): PagesOutline {
  const { site, baseline, wasRunning } = check;
  // Under the list's own spelling, which its numbers go by.
  const spellings = new Map(pages.urls.map((url) => [urlKey(url), url]));
  const shown = site.pages.flatMap((page) => {
    const url = spellings.get(urlKey(page.url));
    return url === undefined ? [] : url === page.url ? page : { ...page, url };
  });
  const reasons = googleReasons(pages);
  const google = judgeBesideGoogle(pagesWithReason(shown, reasons), reasons, weight);
  const moved = new Map(
    shown.flatMap(({ url, diagnosis, hops = [] }) => {
      const planned = pages.targets?.get(url);
      return planned ? [[url, movedUrl(url, planned, diagnosis, hops)] as const] : [];
    }),
  );
  const move = pages.targets?.size
    ? judgeMove([...moved.values()], weight, pages.targets.size - moved.size)
    : null;
  // In a list that is a redirect map, a redirect is no fault.
  const isMove = move !== null && site.home === null;
  const atTarget = (page: CheckedPage): CheckedPage =>
    moved.has(page.url)
      ? {
          ...page,
          diagnosis: followed(
            page.url,
            page.diagnosis,
            page.hops ?? [],
            crawlerNamed(page.token),
            pages.targets?.get(page.url),
          ),
        }
      : page;
  const judgement = judgePages(
    {
      ...site,
      pages: isMove ? shown.map(atTarget) : shown,
      waiting: pages.urls.length - shown.length,
      isWhole: site.isWhole && shown.length === pages.urls.length,
    },
    { ...intentIn(policy, origin), baseline, weight, retired: google.retired },
    site.home
      ? ofFile.flatMap((finding) => (isAtLeast(finding.severity, 'high') ? asSiteFinding(finding) : []))
      : [],
  );
  if (wasRunning) judgement.since = null;
  const { rows, findings } = judgement;
  const byUrl = new Map(rows.map((row) => [row.url, row]));
  const sections = isMove
    ? move.sections
    : sectionsOf(judgement, weight?.name, [
        ...(move?.sections ?? []),
        ['Beside Search Console', google.groups],
      ]);
  return {
    lead: isMove ? move.lead : leadOf(judgement.summary),
    isMove,
    ...judgement,
    isSettled: !wasRunning,
    sections,
    rowOf: (url) => byUrl.get(url),
    picks: () => [
      ...sections.flatMap(([, problems]) => problems.filter((each) => each.pages.length > 0).map(rowsOf)),
      ...[...groupBy(rows, ({ url }) => familyOf(url))]
        .sort(([, a], [, b]) => b.length - a.length)
        .slice(0, MOST_PATTERNS)
        .map(([name]) => ({ name, has: (url: string) => familyOf(url) === name })),
    ],
    html: (time) =>
      pagesAsHtml({
        site: origin === NO_SITE ? null : origin,
        judgement,
        sections,
        notices: [...(isDraft ? [DRAFT_NOTICE] : []), describeRendering(countRendered(rows))],
        lead: isMove ? move.lead : undefined,
        now: time,
      }),
    csv(urls = rows.map(({ url }) => url)) {
      const cellsOf = siteCells(findings);
      return [
        [
          ...SITE_CSV_COLUMNS,
          ...(weight ? [weight.name] : []),
          ...(reasons.size > 0 ? ['google_reason', 'google_state'] : []),
          ...(move ? ['planned', 'move'] : []),
        ],
        ...urls.map((url) => {
          const [row, reason] = [byUrl.get(url), reasons.get(url) ?? null];
          return [
            ...(row ? cellsOf(row) : SITE_CSV_COLUMNS.map((_, at) => (at === 0 ? url : null))),
            ...(weight ? [weight.of(url)] : []),
            ...(reasons.size > 0
              ? [reason, reason && row ? googleState(reason, pageNow(url, row.diagnosis, row.served)) : null]
              : []),
            ...(move ? [pages.targets?.get(url) ?? null, moved.get(url)?.outcome ?? null] : []),
          ];
        }),
      ];
    },
  };
}
