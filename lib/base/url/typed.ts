import { clip, quote } from '../text/phrases.ts';
import { hasWebScheme, parseUrl, pathOf, withoutFragment } from './parse.ts';

const CLOSERS: Record<string, string> = {
  '<': '>',
  '(': ')',
  '[': ']',
  '"': '"',
  "'": "'",
  '`': '`',
  '“': '”',
  '‘': '’',
  '«': '»',
};

/** Drops what mail, chat and prose put around an address. */
export function unwrap(pasted: string): string {
  let text = pasted
    .slice(0, 16_384)
    .replace(/[\u200b\u2060\ufeff]/g, '')
    .trim();
  text = /^\[[^\]]*\]\((\S+)\)$/.exec(text)?.[1] ?? text;
  for (let before = ''; before !== text; ) {
    before = text;
    text = text.replace(/[.,;!]$/, '').trim();
    const isBareIpv6 = /^\[[\da-f:.]*:[\da-f:.]*\]$/i.test(text);
    if (!isBareIpv6 && text.length > 1 && text.at(-1) === CLOSERS[text.charAt(0)]) text = text.slice(1, -1);
  }
  return text;
}

const LONGEST_URL = 8192;

/** `example.com:8080` and `bob:secret@example.com` have none, though they look as if they had. */
const hasScheme = (text: string): boolean =>
  /^(?:mailto:|[a-z][a-z\d+.-]*:(?!\d+(?:[/?#]|$)|[^/]*@))/i.test(text);

const DEVELOPMENT_HOST = /^(?:(?:[\w-]+\.)*localhost|127(?:\.\d+){3}|\[::1\])(?:[:/?#]|$)/i;

const isPath = (text: string): boolean => /^\/(?!\/)/.test(text);

export interface Address {
  url: URL;
  /** With a scheme and without a fragment, but otherwise as it was typed. */
  asWritten: string;
  schemeIsGuessed: boolean;
}

/** A URL of any scheme. A bare host gets https, or http if it is this computer. */
export function parseAddress(text: string): Address | null {
  const schemeIsGuessed = !hasScheme(text);
  const bare = text.replace(/^\/\//, '');
  const asWritten = withoutFragment(
    schemeIsGuessed ? `${DEVELOPMENT_HOST.test(bare) ? 'http' : 'https'}://${bare}` : text,
  );
  const url = isPath(text) ? null : parseUrl(asWritten);
  if (!url || (url.protocol.startsWith('http') && !/^[\w.:[\]-]+$/.test(url.hostname))) return null;
  return { url, asWritten, schemeIsGuessed };
}

export type AddressProblem = 'too_long' | 'needs_site' | 'not_web' | 'invalid' | 'credentials';

export const ADDRESS_PROBLEMS: Record<AddressProblem, string> = {
  too_long: `it is longer than ${LONGEST_URL} characters`,
  needs_site: 'it is a bare path, and no site is given for it',
  not_web: 'it is neither an http(s) URL nor a path that starts with “/”',
  invalid: 'it is not a valid URL',
  credentials: 'it holds a user name or password',
};

/** The one way to read an address that a person gave. A path belongs to the origin `base`. */
export function readAddress(text: string, base: string | null = null): URL | AddressProblem {
  if (text.length > LONGEST_URL) return 'too_long';
  if (isPath(text) && base === null) return 'needs_site';
  const url = parseAddress(isPath(text) ? base + text : text)?.url;
  if (!url) return 'invalid';
  if (url.protocol !== 'http:' && url.protocol !== 'https:') return 'not_web';
  return url.username || url.password ? 'credentials' : url;
}

/** For a field or an argument that names a page. Throws an error that says why it does not. */
export function typedUrl(typed: string, base: string | null = null): URL {
  // A whole URL or a path is taken as it is, since a real one may end in a full stop.
  const text = typed.trim();
  const url = readAddress(hasWebScheme(text) || text[0] === '/' ? text : unwrap(text), base);
  if (typeof url !== 'string') return url;
  throw new Error(`Cannot check ${quote(withoutCredentials(typed))}: ${ADDRESS_PROBLEMS[url]}.`);
}

/** For a field that names a site, by its host or by any of its pages. Throws if it does not. */
export function typedSite(typed: string): URL {
  const url = readAddress(unwrap(typed));
  if (typeof url !== 'string') return url;
  const advice =
    url === 'credentials'
      ? 'Leave out the user name and password.'
      : 'Type a host name such as example.com, or an http(s) URL.';
  throw new Error(`${quote(withoutCredentials(typed))} is not a site. ${advice}`);
}

/** Short enough to quote, and safe to show. */
export function withoutCredentials(text: string): string {
  // A password may itself hold `@` or `/`, so everything up to the word's last `@` goes.
  const hide = (word: string): string => {
    const at = word.lastIndexOf('@');
    const start = /^(?:[^@]*?\/\/|mailto:)?/i.exec(word)?.[0] ?? '';
    const before = word.slice(start.length, Math.max(at, 0));
    const isSecret = at > 0 && (before.includes(':') || (start.endsWith('//') && !before.includes('/')));
    return isSecret ? `${start}…${word.slice(at)}` : word;
  };
  return clip(text.replace(/\S+/g, hide), 200);
}

/** A path, or a URL of this origin with or without its scheme. Null for a URL of another. */
export function urlOnSite(typed: string, origin: string): string | null {
  const { protocol, host } = new URL(origin);
  const text = typed.trim();
  const [first = ''] = text.split(/[/?#]/, 1);
  // "page.html" is a path, but "example.com/page" is not.
  const hasHost =
    first.toLowerCase() === host || /^(?:[\w-]+\.)+[a-z]{2,}(?::\d+)?\/|^[\w.-]+:\d+(?:\/|$)/i.test(text);
  const start = hasWebScheme(text)
    ? ''
    : /^\/\/[^/]/.test(text)
      ? protocol
      : hasHost
        ? `${protocol}//`
        : text[0] === '/'
          ? origin
          : `${origin}/`;
  const url = readAddress(start + text);
  return typeof url !== 'string' && url.origin === origin ? origin + pathOf(url) : null;
}
