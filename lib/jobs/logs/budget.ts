// Where Googlebot's requests go, and with a check of the site, which pages it misses.

import type { Diagnosis } from '../../answers/diagnosis/types.ts';
import type { Role } from '../../answers/site/page.ts';
import { familyOf } from '../../answers/site/patterns.ts';
import { groupBy } from '../../base/text/group-by.ts';
import { capitalise, count, formatNumber, shareOf } from '../../base/text/phrases.ts';
import { urlKey } from '../../base/url/identity.ts';
import { originOf, pathOf } from '../../base/url/parse.ts';
import type { LogAnswer } from './answer-parts.ts';
import { sum, tableOf } from './answer-parts.ts';
import type { ReadLogs } from './read-logs.ts';

/** A check of the site's pages, as far as a log needs it. */
export interface SiteCheck {
  origin: string;
  /** Null for a record that does not say. */
  checkedAt: number | null;
  /** Such as "the check of the whole site". */
  name: string;
  pages: readonly { url: string; role: Role; diagnosis: Pick<Diagnosis, 'status'> }[];
}

type Request = { path: string; amount: number };

const FILE_TYPES: [name: string, extensions: RegExp][] = [
  ['Images', /\.(?:jpe?g|png|gif|webp|avif|svg|ico)$/i],
  ['Scripts', /\.m?js$/i],
  ['Styles', /\.css$/i],
  ['Fonts', /\.(?:woff2?|[ot]tf|eot)$/i],
  ['Data', /\.json$|^\/(?:api|wp-json)\//i],
  ['Sitemaps and feeds', /\.(?:xml(?:\.gz)?|rss|atom)$|\/feed\/?$/i],
  ['Documents', /\.(?:pdf|docx?|xlsx?|pptx?|txt|csv|zip)$/i],
  ['Video and audio', /\.(?:mp[34]|webm|mov|m3u8|ogg)$/i],
];
const PAGES = 'Pages';
const typeOf = (path: string): string =>
  FILE_TYPES.find(([, extensions]) => extensions.test(path.split('?')[0] as string))?.[0] ?? PAGES;
/** By itself, `/*` would seem to stand for the whole site. */
const patternNameOf = (path: string): string =>
  familyOf(`http://site${path}`).replace(/^\/\*$/, '/* (in no folder)');
const parametersOf = (path: string): string[] => [...new Set(new URLSearchParams(path.split('?')[1]).keys())];
const totalOf = (requests: readonly Request[]): number => sum(requests, ({ amount }) => amount);

const ROLE_NAMES: Record<Role, string> = {
  page: 'Pages that can be indexed',
  alias: 'Other addresses of pages',
  kept_out: 'URLs that are kept out',
  dead: 'Dead URLs',
  file: 'Files',
};

export function budgetOf(
  { report, googlePaths }: Pick<ReadLogs, 'report' | 'googlePaths'>,
  check: SiteCheck | null,
): LogAnswer[] {
  const byKey = groupBy(googlePaths, ([path]) => urlKey(pathOf(path)));
  byKey.delete('/robots.txt');
  const requests = [...byKey].map(([path, same]) => ({ path, amount: sum(same, ([, amount]) => amount) }));
  const all = totalOf(requests);
  if (all === 0) return [];
  const inexact = report.areUrlsExact
    ? []
    : ['The log has too many URLs to keep each, so the rarest are left out.'];
  const doubt = report.doubts[0] ? `, but ${report.doubts[0].text}` : '';

  /** The largest first. */
  const rowsBy = (namesOf: (path: string) => string | string[]): (string | number)[][] =>
    [
      ...groupBy(
        requests.flatMap((request) => [namesOf(request.path)].flat().map((name) => ({ ...request, name }))),
        ({ name }) => name,
      ),
    ]
      .map(([name, some]) => [name, totalOf(some), shareOf(totalOf(some), all), some.length])
      .sort((a, b) => Number(b[1]) - Number(a[1]));
  function answer(
    question: string,
    title: string,
    rows: (string | number)[][],
    says: string,
    more: Partial<LogAnswer> = {},
  ): LogAnswer {
    return {
      question,
      tone: 'plain',
      answer: capitalise(says),
      notes: inexact,
      table: tableOf([title, 'Requests', 'Share', 'URLs'], rows),
      ...more,
    };
  }
  const share = (holds: (path: string) => boolean): string =>
    `${shareOf(totalOf(requests.filter(({ path }) => holds(path))), all)} of its ${count(all, 'request')}`;

  const [patterns, parameters] = [rowsBy(patternNameOf), rowsBy(parametersOf)];
  const ofLog = [
    answer(
      'Which patterns does Googlebot ask for?',
      'Pattern',
      patterns,
      `${patterns[0]?.[2]} of its ${count(all, 'request')} went to ${patterns[0]?.[0]}`,
    ),
    ...(parameters.length > 0
      ? [
          answer(
            'Which parameters does it ask for?',
            'Parameter',
            parameters,
            `${share((path) => path.includes('?'))} had a parameter`,
          ),
        ]
      : []),
    answer(
      'Which kinds of file does it ask for?',
      'Kind',
      rowsBy(typeOf),
      `${share((path) => typeOf(path) === PAGES)} were for pages`,
    ),
  ];
  const pages = new Map(
    check?.pages.flatMap((page) =>
      originOf(page.url) === check.origin ? [[urlKey(pathOf(page.url)), page] as const] : [],
    ),
  );
  if (!check || pages.size === 0) return ofLog;

  function roleOf(path: string): string {
    const { role = typeOf(path) === PAGES ? null : 'file', diagnosis } = pages.get(path) ?? {};
    if (role !== 'page' || diagnosis?.status === 'indexable')
      return role ? ROLE_NAMES[role] : 'URLs that the check did not find';
    return diagnosis?.status === 'unconfirmed'
      ? 'Pages that could not be checked'
      : 'Pages that cannot or may not be indexed';
  }
  const basis = `This rests on ${check.name}, ${check.checkedAt ? `of ${new Date(check.checkedAt).toISOString().slice(0, 10)}` : 'which has no date'}.`;
  const indexable = [...pages.keys()].filter((path) => roleOf(path) === ROLE_NAMES.page);
  const missed = indexable.filter((path) => !byKey.has(path));
  return [
    answer(
      'Where does Googlebot’s budget go?',
      'Role',
      rowsBy(roleOf),
      `${share((path) => roleOf(path) === ROLE_NAMES.page)} went to pages that can be indexed${doubt}`,
      { notes: [basis, ...inexact], tone: doubt ? 'warn' : 'plain' },
    ),
    ...ofLog,
    {
      question: 'Which pages does Googlebot miss?',
      tone: missed.length > 0 || doubt ? 'warn' : 'good',
      answer: `In this log it asked for ${formatNumber(indexable.length - missed.length)} of ${count(indexable.length, 'indexable page')}${doubt}`,
      notes: [
        basis,
        ...(missed.length > 0
          ? ['It comes back to most pages only every few weeks, so a short log misses many.']
          : []),
        ...inexact,
      ],
      table: tableOf(
        ['Never asked for'],
        missed.map((path) => [pathOf(pages.get(path)?.url ?? path)]),
      ),
      isWorkList: true,
    },
  ];
}
