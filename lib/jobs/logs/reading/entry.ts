// What every format gives, and the one place where that is put in order.

import { parseWebUrl, pathOf } from '../../../base/url/parse.ts';
import { readNumber } from '../../inputs/numbers.ts';
import type { Quirks } from './formats.ts';

/** One line of a log. Its fields are as written, so that a visitor's line costs no more work. */
export interface LogEntry {
  /** Null if the format has no such field. */
  userAgent: string | null;
  /** A path or a URL, or a whole request line. */
  request: string;
  query?: string;
  time: string;
  status: string;
  bytes: string;
  address: string;
  forwarded: string;
  connecting?: string;
  host: string;
  /** How many requests the line stands for, in a CDN's export. */
  count?: string;
  /** A Worker's own fetch, for a request that has another line. */
  isSubrequest?: boolean;
  quirks?: Quirks;
}

export interface Target {
  /** With its query. Null if it does not look like one. */
  path: string | null;
  host: string;
  /** The request line names a whole URL, as one to a proxy does. */
  isForProxy: boolean;
}

const WITH_HOST = /^([\w-]+(?:\.[\w-]+)*\.[a-z][\w-]*)(?::\d+)?(\/.*|\?.*)?$/i;
const FILE = /\.(?:html?|php|aspx?|txt|xml|json|js|css|pdf|jpe?g|png|gif|svg|webp|ico)$/i;

const plainHost = (host: string): string =>
  host === '' || host === '-' || host === '_' ? '' : host.toLowerCase().replace(/\.?(?::\d+)?$/, '');

function split(target: string, host: string, quirks?: Quirks): Pick<Target, 'path' | 'host'> {
  if (target[0] === '/') return { path: target, host };
  if (/^https?:\/\//i.test(target)) {
    const url = parseWebUrl(target);
    return { path: url && pathOf(url), host: host || (url?.hostname ?? '') };
  }
  if (quirks?.dropsFirstSlash) return { path: `/${target}`, host };
  if (/^%2f/i.test(target)) return { path: decoded(target), host };
  const [, name = '', rest = ''] = WITH_HOST.exec(target) ?? [];
  return name && !FILE.test(name)
    ? { path: rest[0] === '/' ? rest : `/${rest}`, host: host || name.toLowerCase() }
    : { path: null, host };
}

export function targetOf({ request, query = '', host: named, quirks }: LogEntry): Target {
  const start =
    request[0] === '/' ? 0 : request.startsWith('GET ') ? 4 : (/^[A-Z]+ /.exec(request)?.[0].length ?? 0);
  const end = request.endsWith(' HTTP/1.1') ? request.length - 9 : request.lastIndexOf(' HTTP/');
  const target = request.slice(start, end > start ? end : undefined);
  let { path, host } = split(target, plainHost(named), quirks);
  const isForProxy =
    start > 0 && target[0] !== '/' && (request.startsWith('CONNECT') || target.includes('://'));
  if (path === null) return { path, host, isForProxy };
  if (query && !path.includes('?')) path += query[0] === '?' ? query : `?${query}`;
  // nginx writes an empty `$args` as a dash.
  if (path.endsWith('?-')) path = path.slice(0, -2);
  if (path.includes('\\')) path = path.replace(/\\x([\da-f]{2})/gi, '%$1').replaceAll('\\"', '"');
  return { path: quirks?.escapesAgain ? path.replaceAll('%25', '%') : path, host, isForProxy };
}

function decoded(text: string): string {
  return text.replace(/(?:%[\da-f]{2})+/gi, (codes) => {
    try {
      return decodeURIComponent(codes);
    } catch {
      return codes;
    }
  });
}

/** Where spaces separate fields, they come as `+`, `%20`, or even `%2520`. */
export function plainUserAgent(written: string): string {
  if (written.includes(' ')) return written;
  return /%(?:25)?20/.test(written) ? decoded(decoded(written)) : decoded(written.replaceAll('+', ' '));
}

/** Null if there is none. Its digits may be grouped. */
export function amountIn(text: string): number | null {
  const amount = /^\d+$/.test(text) ? Number(text) : readNumber(text, 'requests');
  return amount !== null && amount >= 0 ? amount : null;
}

/** A piece of a line keeps its whole chunk of the log alive, so whatever is kept must be a copy. */
export const detached = (text: string): string => ` ${text}`.slice(1);

/** A line that we could not read may be a visitor's. */
export const masked = (text: string): string =>
  text.replace(
    /\d{1,3}(?:[.-]\d{1,3}){3}|[\da-f]{0,4}(?::[\da-f]{0,4}){4,}|[\da-f:]*::[\da-f:]*|[^\s"@]+@[^\s"]+/gi,
    '…',
  );
