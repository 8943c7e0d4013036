import { escapeRawBytes } from '../text/encoding.ts';
import { pathOf } from '../url/parse.ts';

/** Stands for a page that the file has no rule for, apart from catch-alls. */
export const ANY_PAGE = '/unlisted';

/** A short rule may catch one of these by chance, but only a catch-all catches both. */
export const UNLIKE_PAGES = [ANY_PAGE, '/Z9'];

// No server takes a longer URL.
const LONGEST_PATTERN = 16_384;

/** A path starts with `/`, so a pattern must start with that or with a wildcard. */
export const canMatch = (pattern: string): boolean => pattern[0] === '/' || pattern[0] === '*';

/**
 * Paths that a pattern matches: the shortest, then a longer one, since another rule may cover only
 * the first. None for a pattern that cannot match a path.
 */
export function examplePaths(pattern: string): string[] {
  if (!canMatch(pattern) || pattern.length > LONGEST_PATTERN) return [];
  const anchored = pattern.endsWith('$');
  const body = escapeRawBytes(anchored ? pattern.slice(0, -1) : pattern);
  const path = body.replace(/^\*+\/?/, (lead) => (lead.endsWith('/') ? '/*/' : '/*')).replace(/\*+/g, 'x');
  return (anchored ? [path] : [path, `${path}x`]).map(pathOf);
}
