// `robots-inspector/robots-parser`: that package's interface over our engine.
// docs/robots-parser.md lists where the answers differ.

import { escapeRawBytes, type FileContent } from '../base/text/encoding.ts';
import { parseUrl } from '../base/url/parse.ts';
import { evaluate } from '../engine/robots/evaluate.ts';
import { parse } from '../engine/robots/parse.ts';
import type { Verdict } from '../engine/robots/types.ts';

/** A URL is "valid" if it has the scheme, host and port of the file's own. */
export interface Robot {
  /** Undefined for a URL that is not valid. */
  isAllowed(url: string | URL, userAgent?: string): boolean | undefined;
  /** True for a URL that is not valid. */
  isDisallowed(url: string | URL, userAgent?: string): boolean;
  /** Counts only a group that names the crawler. Undefined for a URL that is not valid. */
  isExplicitlyDisallowed(url: string | URL, userAgent?: string): boolean | undefined;
  /** Counted from 1, and -1 if no rule decides. */
  getMatchingLineNumber(url: string | URL, userAgent?: string): number;
  getCrawlDelay(userAgent?: string): number | undefined;
  getSitemaps(): string[];
  getPreferredHost(): string | null;
}

// Relative URLs are valid for a file whose own URL is relative too.
const RELATIVE = 'http://relative.invalid/';

const siteOf = ({ protocol, host }: URL): string => `${protocol}//${host}/`;

/** In robots-parser, a rule with half of a surrogate pair matches no URL. Nor does one that lacks its slash. */
const withoutBrokenRules = (text: string): string =>
  /[\ud800-\udfff]/.test(text)
    ? text.replace(/^([ \t]*(?:dis)?allow[ \t]*:)[^\r\n#]*\p{Cs}/gimu, '$1 broken')
    : text;

export default function robotsParser(robotsUrl: string | URL, contents?: FileContent | null): Robot {
  const robots = parse(typeof contents === 'string' ? withoutBrokenRules(contents) : contents || '');
  const own = parseUrl(String(robotsUrl), RELATIVE);
  const site = own && siteOf(own);

  function verdictFor(url: string | URL, userAgent?: string): Verdict | undefined {
    if (!site) return undefined;
    const text = String(url);
    const valid = text.startsWith(site) ? text : parseUrl(text, RELATIVE);
    if (!valid || (typeof valid !== 'string' && (siteOf(valid) !== site || valid.pathname[0] !== '/')))
      return undefined;
    return evaluate(robots, valid, userAgent || '*');
  }

  const valuesOf = (wanted: 'sitemap' | 'host'): string[] =>
    robots.directives
      .filter(({ key, value, form }) => key === wanted && form === 'exact' && value)
      .map(({ value }) => escapeRawBytes(value));

  function isAllowed(url: string | URL, userAgent?: string): boolean | undefined {
    const verdict = verdictFor(url, userAgent);
    return verdict && verdict.outcome === 'allowed';
  }

  return {
    isAllowed,
    isDisallowed: (url, userAgent) => !isAllowed(url, userAgent),
    isExplicitlyDisallowed(url, userAgent) {
      const verdict = verdictFor(url, userAgent);
      const isNamed = verdict?.group?.via === 'name' || (userAgent || '*') === '*';
      return verdict && verdict.outcome === 'disallowed' && isNamed;
    },
    getMatchingLineNumber: (url, userAgent) => verdictFor(url, userAgent)?.rule?.line ?? -1,
    getCrawlDelay: (userAgent) => evaluate(robots, '/', userAgent || '*').crawlDelay ?? undefined,
    getSitemaps: () => valuesOf('sitemap'),
    getPreferredHost: () => valuesOf('host').at(-1)?.toLowerCase() ?? null,
  };
}
