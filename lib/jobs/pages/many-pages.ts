import { pMapIterable } from 'p-map';
import { CAUSE_EFFECTS } from '../../answers/diagnosis/diagnose.ts';
import { describeUnchecked, STATUS_LABELS } from '../../answers/diagnosis/summary.ts';
import type { Cause, Diagnosis } from '../../answers/diagnosis/types.ts';
import type { ReportInput } from '../../answers/report/input.ts';
import { formatNumber } from '../../base/text/phrases.ts';
import { originOf } from '../../base/url/parse.ts';
import { AT_ONCE_PER_HOST } from '../../net/fetch/polite.ts';
import type { Referrer } from '../../net/fetch/resource.ts';
import { testFirewall } from './firewall-test.ts';
import { runFullCheck } from './full-check.ts';
import { createVisitor, type Disguise, type VisitorOptions } from './visitor.ts';

export const MOST_PAGES = 1000;

export interface InspectRequest extends VisitorOptions {
  disguises: Disguise[];
  /** Also asks as each AI product's crawler, for the first page of each site. */
  testsFirewall?: boolean;
  /** For each origin, the site that named it, if the user did not. */
  namedBy?: ReadonlyMap<string, Referrer | null>;
}

/** A full check of each URL's served page, in order, a few at a time. */
export function inspectPages(urls: readonly string[], request: InspectRequest): AsyncIterable<ReportInput> {
  if (urls.length > MOST_PAGES)
    throw new Error(
      `One run inspects at most ${formatNumber(MOST_PAGES)} pages, and this has ${formatNumber(urls.length)}. Split the list.`,
    );
  const { crawlers, reading, disguises, network } = request;
  const visitor = createVisitor(request);
  const tested = new Set<string>();
  async function inspect(url: string): Promise<ReportInput> {
    const isFirst = tested.size < tested.add(originOf(url)).size;
    const { snapshot, evidence } = await runFullCheck(
      { url, disguises, namedBy: request.namedBy?.get(originOf(url)) ?? undefined },
      visitor,
    );
    if (request.testsFirewall && isFirst) {
      evidence.firewall = [];
      for await (const result of testFirewall(url, visitor)) evidence.firewall.push(result);
    }
    return { url, snapshot, evidence, crawlers, reading, now: network.clock.now() };
  }
  return pMapIterable(urls, inspect, { concurrency: AT_ONCE_PER_HOST });
}

export interface PageResult {
  url: string;
  token: string;
  diagnosis: Diagnosis;
}

export const DIAGNOSIS_COLUMNS = [
  'url',
  'crawler',
  'status',
  'causes',
  'evidence',
  'target',
  'target_status',
  'unchecked',
];

export const diagnosisRow = ({ url, token, diagnosis }: PageResult): (string | null)[] => [
  url,
  token,
  diagnosis.status,
  diagnosis.causes.map(({ id }) => id).join(' '),
  diagnosis.causes.flatMap(({ title, evidence }) => (evidence.length > 0 ? evidence : [title])).join(' | '),
  diagnosis.target?.url ?? null,
  diagnosis.target?.status ?? null,
  describeUnchecked(diagnosis).join(' '),
];

export interface CauseGroup {
  /** Null for the pages without a cause, which are grouped by status. */
  cause: Cause | null;
  title: string;
  pages: (PageResult & { evidence: string[] })[];
}

/** A page stands under each of its causes. The most serious come first, then the most common. */
export function groupByCause(results: readonly PageResult[]): CauseGroup[] {
  const groups = new Map<string, CauseGroup>();
  function file(title: string, cause: Cause | null, page: CauseGroup['pages'][number]): void {
    const key = `${title} ${cause?.effect}`;
    groups
      .set(key, groups.get(key) ?? { cause, title, pages: [] })
      .get(key)
      ?.pages.push(page);
  }
  for (const result of results) {
    const { causes, status, target } = result.diagnosis;
    const ofTarget = target
      ? [
          `The target is ${STATUS_LABELS[target.status].toLowerCase()}. ${target.causes.map(({ title }) => `${title}.`).join(' ')}`,
        ]
      : [];
    for (const cause of causes)
      file(cause.title, cause, {
        ...result,
        evidence: [...cause.evidence, ...(cause.id === 'page_redirects' ? ofTarget : [])],
      });
    if (causes.every(({ effect }) => effect === 'note'))
      file(STATUS_LABELS[status], null, {
        ...result,
        evidence: status === 'indexable' ? [] : describeUnchecked(result.diagnosis).slice(0, 1),
      });
  }
  const rank = ({ cause, pages }: CauseGroup): number =>
    cause ? CAUSE_EFFECTS.indexOf(cause.effect) : pages[0]?.diagnosis.status === 'indexable' ? 9 : 1;
  return [...groups.values()].sort((a, b) => rank(a) - rank(b) || b.pages.length - a.pages.length);
}

export function tallyStatuses(results: readonly Pick<PageResult, 'diagnosis'>[]): string {
  const parts = (['excluded', 'unconfirmed', 'at_risk', 'indexable'] as const).flatMap((status) => {
    const amount = results.filter(({ diagnosis }) => diagnosis.status === status).length;
    return amount > 0 ? [`${formatNumber(amount)} ${STATUS_LABELS[status].toLowerCase()}`] : [];
  });
  return parts.join(', ');
}
