import { STATUS_LABELS } from '../../answers/diagnosis/summary.ts';
import type { DiagnosisStatus } from '../../answers/diagnosis/types.ts';
import type { PageDetails } from '../../answers/site/columns.ts';
import { ROLE_LABELS } from '../../answers/site/columns.ts';
import type { Role } from '../../answers/site/page.ts';
import { ROLES, STATUSES } from '../../answers/site/page.ts';
import { groupBy } from '../../base/text/group-by.ts';
import type { Crawler, Outcome } from '../../engine/robots/types.ts';
import { reasonText } from '../../net/snapshot/verdict-wording.ts';
import type { Decision, UrlResults } from './url-table.ts';

/** The user's sort and filters. They name no row, line or column, and so outlast a change of file. */
export interface TableView {
  text: string;
  /** A key of `filtersFor`. */
  filter: string;
  /** A `keyOf` a decision. */
  rule: string | null;
  /** A crawler's token, blocked first, one of `SORTS`, or a `sortByDetail`. Null is the order of loading. */
  sort: { by: string; reversed: boolean } | null;
}

/** No crawler's token has a space. */
export const SORTS = { url: '', status: ' status', weight: ' weight' };

const DETAIL_SORT = ' detail ';
export const sortByDetail = (name: keyof PageDetails): string => DETAIL_SORT + name;

export const WHOLE_TABLE: TableView = { text: '', filter: 'all', rule: null, sort: null };

export const keyOf = (decision: Decision): string => `${decision.origin} ${reasonText(decision)}`;

export const filtersFor = (crawlers: readonly Crawler[], isChecked: boolean): Record<string, string> => ({
  all: 'All URLs',
  ...(isChecked && {
    ...Object.fromEntries(STATUSES.map((status) => [`is ${status}`, STATUS_LABELS[status]])),
    ...Object.fromEntries(ROLES.slice(1).map((role) => [`is ${role}`, ROLE_LABELS[role]])),
    'is undefined': 'Not checked yet',
  }),
  disallowed: 'Blocked for some crawler',
  ...Object.fromEntries(crawlers.map(({ token }) => [`blocked ${token}`, `Blocked for ${token}`])),
  sitemap: `In the sitemap, but blocked for ${crawlers[0]?.token}`,
  changed: 'Changed by the draft',
  allowed: 'Allowed for all',
  unconfirmed: 'robots.txt unconfirmed',
});

const STATUS_ORDER = [...STATUSES, ...ROLES, undefined];
const RANKS: Record<Outcome, number> = { disallowed: 0, unconfirmed: 1, allowed: 2 };

/** As a person would type it: in lower case, and with its escapes undone. */
function folded(text: string): string {
  try {
    return decodeURIComponent(text).normalize().toLowerCase();
  } catch {
    return text.toLowerCase();
  }
}

// Both cost more than a keystroke may, so they are made once for a list, and only if needed.
const foldedUrls = new WeakMap<string[], string[]>();
const alphabetical = new WeakMap<string[], number[]>();

function derived<Value>(known: WeakMap<string[], Value>, urls: string[], make: () => Value): Value {
  if (!known.has(urls)) known.set(urls, make());
  return known.get(urls) as Value;
}

/** What else is known of the rows. */
export interface RowFacts {
  inSitemap?: ReadonlySet<number>;
  /** By the draft. */
  changed?: ReadonlySet<string>;
  /** The rows of the cause or the folder that the user has picked. */
  isPicked?: (url: string) => boolean;
  /** A page's status, or the role of a URL that is no page. */
  statusOf?: (url: string) => DiagnosisStatus | Role | undefined;
  weightAt?: (row: number) => number;
  detailsOf?: (url: string) => PageDetails | undefined;
}

/** Numbers by size and texts by the alphabet. Rows without a value stay last, also in reverse. */
function sortedByValue(rows: number[], valueAt: (row: number) => unknown, isReversed: boolean): number[] {
  const { compare } = new Intl.Collator('en', { numeric: true });
  const valued = groupBy(
    rows.map((row) => ({ row, value: String(valueAt(row) ?? '') })),
    ({ value }) => value !== '',
  );
  const sorted = valued.get(true)?.sort((a, b) => (isReversed ? -1 : 1) * compare(a.value, b.value)) ?? [];
  return [...sorted, ...(valued.get(false) ?? [])].map(({ row }) => row);
}

/** The row numbers to show, in order. */
export function rowsInView(
  results: UrlResults,
  { text, filter, rule, sort }: TableView,
  marked: RowFacts = {},
): number[] {
  const { urls, crawlers, decisions, cells } = results;
  const columnOf = (token: string): Uint32Array[] =>
    cells.filter((_, column) => crawlers[column]?.token === token);
  const where = (
    test: (decision: Decision) => boolean,
    columns = [...new Set(cells)],
  ): ((row: number) => boolean) => {
    const passes = decisions.map(test);
    return (row) => columns.some((column) => passes[column[row] as number]);
  };
  const isBlocked = ({ outcome }: Decision): boolean => outcome === 'disallowed';
  const [blockedForFirst, notAllowed] = [
    where(isBlocked, cells.slice(0, 1)),
    where(({ outcome }) => outcome !== 'allowed'),
  ];
  const filters: Record<string, (row: number) => boolean> = {
    all: () => true,
    disallowed: where(isBlocked),
    sitemap: (row) => Boolean(marked.inSitemap?.has(row)) && blockedForFirst(row),
    changed: (row) => Boolean(marked.changed?.has(urls[row] as string)),
    allowed: (row) => !notAllowed(row),
    unconfirmed: where(({ outcome }) => outcome === 'unconfirmed'),
  };
  const statusAt = (row: number): DiagnosisStatus | Role | undefined =>
    marked.statusOf?.(urls[row] as string);
  const isShown = filter.startsWith('is ')
    ? (row: number) => filter === `is ${statusAt(row)}`
    : (filters[filter] ?? where(isBlocked, columnOf(filter.replace('blocked ', ''))));
  const hasRule = rule === null ? null : where((decision) => keyOf(decision) === rule);
  const wanted = folded(text.trim());
  const texts = wanted ? derived(foldedUrls, urls, () => urls.map(folded)) : null;
  const order =
    sort?.by === SORTS.url
      ? derived(alphabetical, urls, () =>
          [...urls.keys()].sort((a, b) => ((urls[a] as string) < (urls[b] as string) ? -1 : 1)),
        )
      : urls.keys();
  const [sorted] = sort ? columnOf(sort.by) : [];
  function rankOf(row: number): number {
    if (sorted) return RANKS[(decisions[sorted[row] as number] as Decision).outcome];
    return sort?.by === SORTS.status ? STATUS_ORDER.indexOf(statusAt(row)) : 0;
  }

  const buckets = STATUS_ORDER.map((): number[] => []);
  for (const row of order) {
    if ((texts && !texts[row]?.includes(wanted)) || (hasRule && !hasRule(row)) || !isShown(row)) continue;
    if (marked.isPicked?.(urls[row] as string) ?? true) buckets[rankOf(row)]?.push(row);
  }
  const rows = ([] as number[]).concat(...buckets);
  const { weightAt, detailsOf } = marked;
  if (sort?.by.startsWith(DETAIL_SORT)) {
    const name = sort.by.slice(DETAIL_SORT.length) as keyof PageDetails;
    return sortedByValue(rows, (row) => detailsOf?.(urls[row] as string)?.[name], sort.reversed);
  }
  if (weightAt && sort?.by === SORTS.weight) rows.sort((a, b) => weightAt(b) - weightAt(a));
  return sort?.reversed ? rows.reverse() : rows;
}
