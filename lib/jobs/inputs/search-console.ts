// Search Console translates its files' names, headers and reasons, so an export is known by its shape.

import { hasWebScheme } from '../../base/url/parse.ts';
import type { Sheet } from './archive.ts';
import { isCount } from './numbers.ts';
import type { UrlSet } from './url-set.ts';

const SOURCE = 'Search Console: ';
const ISSUE = /issue|probl|問題|问题|문제|sorun|проблем|masalah|ongelma/i;
const SITEMAP = /site ?map|サイトマップ|站点地图|사이트맵|mapa|plan du site|harita/i;

export const NO_URLS_IN_EXPORT =
  'This archive has no list of URLs. Search Console’s summary holds only totals: open one reason under “Why pages aren’t indexed” and export that, or export the Performance report.';

/** Why Google has not indexed the pages of `table`. Only the export's Metadata says so. */
export function reasonIn(sheets: Sheet[], table: Sheet): string | null {
  if (table.rows[0]?.some(isCount)) return null;
  const [properties = []] = sheets
    .map(({ rows }) => rows.filter((cells) => cells.join('') !== '').slice(1))
    .filter((rows) => rows.length > 0 && rows.length <= 3)
    .filter((rows) => rows.every(([key = '', ...values]) => values.length === 1 && !/\d{4}|:\/\//.test(key)));
  const others = properties.filter(([key = '', value = '']) => !SITEMAP.test(key) && !hasWebScheme(value));
  const isBesideSitemap = others.length === 1 && properties.length === 2;
  return (
    (others.find(([key = '']) => ISSUE.test(key)) ?? (isBesideSitemap ? others[0] : null))?.[1]?.trim() ||
    null
  );
}

/** A list keeps the reason as the name of its URLs' source. */
export const sourceOfReason = (reason: string): string => SOURCE + reason;

export const isReasonSource = (source = ''): boolean => source.startsWith(SOURCE);

/** Google's reason for each URL that has one. The export that was added last counts. */
export const googleReasons = ({ urls, sources }: UrlSet): Map<string, string> =>
  new Map(
    [...sources].flatMap(([name, indexes]) =>
      isReasonSource(name)
        ? [...indexes].map((index) => [urls[index] as string, name.slice(SOURCE.length)] as const)
        : [],
    ),
  );
