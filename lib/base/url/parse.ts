// A URL that a browser would leave as it is: it has no character to escape and no dot segment.
const PLAIN_URL = /^https?:\/\/[a-z0-9.-]+(?::[1-5]?\d{1,4})?(?:\/(?!\.|%2[eE])[\w.~!$&()*+,;=:@?%-]*)+$/;

/** Like `pathOf`, for the many URLs that need no parser, which costs more than matching does. Else null. */
export const plainPathOf = (url: string): string | null =>
  url.length < 10_000 && PLAIN_URL.test(url) ? url.slice(url.indexOf('/', 8)) : null;

/**
 * The path and query as a browser sends them, a bare `?` included. Takes an absolute URL, or a
 * path that starts with `/`.
 */
export function pathOf(url: string | URL): string {
  const plain = typeof url === 'string' && plainPathOf(url);
  if (plain) return plain;
  const parsed = typeof url === 'string' ? parseUrl(url[0] === '/' ? `http://host${url}` : url) : url;
  if (parsed?.pathname[0] !== '/') {
    throw new TypeError(`"${url}" is neither an absolute URL nor a path that starts with "/".`);
  }
  const bareQuery = !parsed.search && parsed.href.split('#', 1)[0]?.endsWith('?');
  return parsed.pathname + (bareQuery ? '?' : parsed.search);
}

export function parseUrl(text: string, base?: string): URL | null {
  try {
    return new URL(text, base);
  } catch {
    return null;
  }
}

/** Null unless the text is an http(s) URL. */
export function parseWebUrl(text: string, base?: string): URL | null {
  const url = parseUrl(text, base);
  return url?.protocol === 'http:' || url?.protocol === 'https:' ? url : null;
}

export const withoutFragment = (url: string): string =>
  url.includes('#') ? url.slice(0, url.indexOf('#')) : url;

export const hasWebScheme = (text: string): boolean => /^https?:\/\//i.test(text);

/** Of a URL as `URL.href` gives it. */
export const originOf = (url: string): string => url.slice(0, url.indexOf('/', 8));

export const portOf = ({ port, protocol }: URL): string => port || (protocol === 'https:' ? '443' : '80');

/** A page may be opened as `user:password@host`. That part is never compared, shown or kept. */
export const withoutLogin = (url: string): string => url.replace(/^(https?:\/\/)[^/?#]*@/, '$1');
