import { parseWebUrl, pathOf } from '../../../base/url/parse.ts';

/** One line of a log. Its fields are as written, so that a visitor's line costs no more work. */
export interface LogEntry {
  /** Null if the format has no such field. */
  userAgent: string | null;
  /** A path or a URL, or a whole request line. */
  request: string;
  time: string;
  status: string;
  bytes: string;
  address: string;
  host: string;
  /** How many requests the line stands for, in a CDN's export. */
  count?: string;
}

const MONTHS = 'JanFebMarAprMayJunJulAugSepOctNovDec';
const APACHE_TIME = /^\d\d\/\w{3}\/\d{4}:\d\d:\d\d:\d\d(?:\.\d+)?(?: [+-]\d\d:?\d\d)?$/;
const [EARLIEST, LATEST] = [Date.UTC(1994, 0), Date.UTC(2100, 0)];

/** In milliseconds. A time without a zone is UTC. Null if it is none. */
export function readTime(text: string): number | null {
  const time = parseTime(text);
  return time >= EARLIEST && time < LATEST ? time : null;
}

/** `17/May/2015:10:05:03 +0000`, read by position, since a large log has millions. */
function parseApacheTime(text: string): number {
  const two = (at: number): number => (text.charCodeAt(at) - 48) * 10 + text.charCodeAt(at + 1) - 48;
  const month = MONTHS.indexOf(text.slice(3, 6)) / 3;
  const sign = text.indexOf(' ') + 1;
  const zone = sign && (text[sign] === '-' ? -1 : 1) * (two(sign + 1) * 60 + two(text.length - 2));
  if (!Number.isInteger(month)) return Number.NaN;
  return Date.UTC(two(7) * 100 + two(9), month, two(0), two(12), two(15) - zone, two(18));
}

function parseTime(text: string): number {
  if (APACHE_TIME.test(text)) return parseApacheTime(text);
  // Seconds, milliseconds, microseconds or nanoseconds since 1970.
  const digits = /^(\d{9,19})(?:\.\d+)?$/.exec(text)?.[1]?.length;
  if (digits) return Math.floor(Number(text) * 1000 ** (1 - Math.floor((digits - 9) / 3)));
  const iso = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d)?(?:\.\d+)?) ?(Z|[+-]\d\d:?\d\d)?)?/.exec(text);
  return iso ? Date.parse(`${iso[1]}T${iso[2] ?? '00:00'}${iso[3] ?? 'Z'}`) : Number.NaN;
}

/** The path and query of a request, and the host if it names one. */
export function readRequest(request: string): { path: string | null; host: string } {
  const start = request[0] === '/' ? 0 : request.indexOf(' ') + 1;
  const end = request.lastIndexOf(' HTTP/');
  const target = request.slice(start, end > start ? end : undefined);
  if (target[0] === '/')
    return {
      path: target.includes('\\')
        ? target.replace(/\\x([\da-f]{2})/gi, '%$1').replaceAll('\\"', '"')
        : target,
      host: '',
    };
  const url = parseWebUrl(target);
  return { path: url && pathOf(url), host: url?.hostname ?? '' };
}

/** Without a port, or the proxies that follow the client in a forwarded list. */
export const plainAddress = (address: string): string =>
  address.replace(/[,\s].*/s, '').replace(/^\[(.*)\](?::\d+)?$|^([\d.]+):\d+$/, '$1$2');

export const plainHost = (host: string): string =>
  host === '' || host === '-' ? '' : host.toLowerCase().replace(/\.?(?::\d+)?$/, '');

/** Not of a visitor on the internet, but of a proxy or the server itself. */
export const isLocalAddress = (address: string): boolean =>
  /^(?:::ffff:)?(?:10\.|127\.|192\.168\.|172\.(?:1[6-9]|2\d|3[01])\.|::1$|f[cde])/i.test(address);

/** A piece of a line keeps its whole chunk of the log alive, so whatever is kept must be a copy. */
export const detached = (text: string): string => ` ${text}`.slice(1);
