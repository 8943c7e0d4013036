import { headerValues } from '../fetch/transport.ts';
import { parseWebUrl, withoutFragment } from '../url/parse.ts';
import type { Page } from './page.ts';

/** A `<link>` element, or one link of a `Link` header. */
export interface PageLink {
  source: 'element' | 'header';
  href: string;
  /** Null unless `href` resolves to an http(s) URL. */
  url: string | null;
  type: string;
  hreflang?: string;
  /** An element outside `<head>`. */
  misplaced: boolean;
}

const HEADER_LINK = /<([^<>]*)>((?:"(?:[^"\\]|\\.)*"|[^",<])*)/g;
const PARAMETER = /;\s*([\w*-]+)\s*(?:=\s*(?:"((?:[^"\\]|\\.)*)"|([^;]*)))?/g;

/** RFC 8288 §3. A parameter may have no value, and of two with one name the first counts. */
function headerLinks(value: string): Record<string, string>[] {
  return [...value.matchAll(HEADER_LINK)].map(([, uri = '', parameters = '']) => ({
    ...Object.fromEntries(
      [...parameters.matchAll(PARAMETER)]
        .map(([, name = '', quoted, bare = '']) => [name.toLowerCase(), quoted ?? bare.trim()])
        .reverse(),
    ),
    uri: uri.trim(),
  }));
}

export function linksWithRel({ response, document }: Page, rel: string): PageLink[] {
  const hasRel = (link: { rel?: string }): boolean =>
    String(link.rel).toLowerCase().split(/\s+/).includes(rel);
  const resolve = (href: string, base?: string): string | null => {
    const url = href.trim() && parseWebUrl(href, base);
    return url ? withoutFragment(url.href) : null;
  };
  const elements = (document?.links ?? []).filter(hasRel).map(
    ({ href, type, hreflang, inHead }): PageLink => ({
      source: 'element',
      href,
      url: resolve(href, document?.baseUrl),
      type: type.toLowerCase(),
      ...(hreflang && { hreflang }),
      misplaced: !inHead,
    }),
  );
  const headers = headerValues(response?.headers ?? [], 'link')
    .flatMap(headerLinks)
    .filter(hasRel)
    .map(
      ({ uri = '', type = '', hreflang }): PageLink => ({
        source: 'header',
        href: uri,
        url: resolve(uri, response?.url),
        type,
        ...(hreflang && { hreflang }),
        misplaced: false,
      }),
    );
  return [...elements, ...headers];
}

export interface Canonical {
  state: 'none' | 'self' | 'elsewhere' | 'conflicting';
  links: PageLink[];
}

export function resolveCanonical(page: Page, pageUrl: string): Canonical {
  const links = linksWithRel(page, 'canonical');
  const targets = new Set(links.filter(({ url, misplaced }) => url && !misplaced).map(({ url }) => url));
  if (targets.size !== 1) return { state: targets.size === 0 ? 'none' : 'conflicting', links };
  return { state: targets.has(withoutFragment(pageUrl)) ? 'self' : 'elsewhere', links };
}

/** Where a refresh tag or header sends the visitor, unless that is the page itself. */
export function refreshOf(
  { response, document }: Page,
  pageUrl: string,
): { url: string; seconds: number } | null {
  const content = document?.refresh ?? headerValues(response?.headers ?? [], 'refresh')[0] ?? '';
  const [, seconds, target] =
    /^\s*(\d+)[\d.]*\s*[;,\s]\s*(?:url\s*=\s*)?['"]?([^'"]+)/i.exec(content.slice(0, 4096)) ?? [];
  const url = target && parseWebUrl(target.trim(), document?.baseUrl ?? pageUrl)?.href;
  return url && withoutFragment(url) !== withoutFragment(pageUrl)
    ? { url: withoutFragment(url), seconds: Number(seconds) }
    : null;
}
