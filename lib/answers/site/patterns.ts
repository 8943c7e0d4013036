import { groupBy } from '../../base/text/group-by.ts';
import { urlKey } from '../../base/url/identity.ts';
import { LANGUAGE_PART } from '../../base/url/language.ts';
import { pathOf } from '../../base/url/parse.ts';
import { matcherOf } from '../../engine/robots/matcher.ts';

const LANGUAGE = new RegExp(`^/${LANGUAGE_PART}(?=/)`, 'i');

export const withoutLanguage = (path: string): string => path.replace(LANGUAGE, '');

/** The top folder that a URL lies in, or the script that takes its query. Pages at the top have `/*`. */
export function familyOf(url: string): string {
  const [path = '', query] = pathOf(url).split('?');
  const language = LANGUAGE.exec(path)?.[0] ?? '';
  const folder = /^\/[^/]+\/(?=.)/.exec(path.slice(language.length))?.[0];
  if (folder) return `${language}${folder.replace(/^\/(19|20)\d\d\/$/, '/$1')}*`;
  return query === undefined ? `${language}/*` : `${path}?*`;
}

/** The narrowest pattern that matches all these URLs: one path, or what they start with and a `*`. */
export function patternOf(urls: readonly string[]): string {
  const [first = '/', ...others] = new Set(urls.map(pathOf));
  if (others.length === 0) return first;
  let start = first;
  for (const path of others) while (!path.startsWith(start)) start = start.slice(0, -1);
  // A word that two names share by chance is no template.
  return `${/^\/[^/]*\//.test(start) ? start.replace(/[^/?]*$/, '') : start.replace(/[^/?-]*$/, '')}*`;
}

/** Items whose URLs one template is likely to make. A folder's own page goes with those in it. */
export function byFamily<Item>(items: readonly Item[], urlOf: (item: Item) => string): Item[][] {
  const families = new Set(items.map((item) => familyOf(urlOf(item))));
  function keyOf(item: Item): string {
    const asFolder = pathOf(urlOf(item)).replace(/\/?$/, '/*');
    return families.has(asFolder) ? asFolder : familyOf(urlOf(item));
  }
  return [...groupBy(items, keyOf).values()];
}

/** The longest of a policy's paths that a URL matches. */
export function longestMatchIn(paths: readonly string[] = []): (url: string) => string | undefined {
  const isPattern = (path: string): boolean => path.includes('*');
  const exact = new Map(paths.filter((path) => !isPattern(path)).map((path) => [urlKey(path), path]));
  const patterns = paths
    .filter(isPattern)
    .sort((a, b) => b.length - a.length)
    .map((path) => ({ path, matches: matcherOf([`${path}$`]) }));
  return (url) =>
    paths.length === 0
      ? undefined
      : (exact.get(urlKey(pathOf(url))) ?? patterns.find(({ matches }) => matches(url))?.path);
}
