import { parse, type Robots } from '../../engine/robots/parse.ts';
import { SIZE_LIMIT } from '../../engine/robots/source.ts';
import type { Failure } from '../fetch/failure.ts';
import { FIREWALL_HEADERS } from '../fetch/firewalls.ts';
import { type Fetched, fetchResource, isSuccess, type ResourceRequest } from '../fetch/resource.ts';
import { type HeaderList, headerValue, type Network } from '../fetch/transport.ts';
import { isUnreachable, type SnapshotState, wasNotRequested } from './state.ts';

/** What one fetch of an origin's /robots.txt gave. It counts for that origin, wherever it led. */
export interface Snapshot extends Fetched {
  origin: string;
  /** Stands in for the body, where a library's caller has parsed the file. Never stored. */
  parsed?: Robots;
}

const KEPT_HEADERS = new Set([
  'content-type',
  'cache-control',
  'etag',
  'last-modified',
  'retry-after',
  ...FIREWALL_HEADERS,
]);

export const robotsUrl = (origin: string): string => `${origin}/robots.txt`;

/** Where a fetched file was asked for: `/robots.txt`, unless the user named another. */
export const askedPath = ({ redirects, url }: Snapshot): string => new URL(redirects[0]?.url ?? url).pathname;

export interface SnapshotFetchOptions extends Pick<ResourceRequest, 'namedBy' | 'signal'> {
  /** For a file that is kept somewhere other than /robots.txt. */
  url?: string;
  /** An earlier copy, to revalidate. */
  previous?: Snapshot | null;
  userAgent?: string;
}

export async function fetchSnapshot(
  origin: string,
  network: Network,
  { previous, userAgent, ...request }: SnapshotFetchOptions = {},
): Promise<Snapshot> {
  const headers = (url: string): Record<string, string> => ({
    ...(userAgent && { 'user-agent': userAgent }),
    // Validators describe one URL, and must not be sent to another.
    ...(previous?.url === url && validators(previous.headers)),
  });
  const fetched = await fetchResource(
    { url: robotsUrl(origin), ...request, maxBytes: SIZE_LIMIT, headers },
    network,
  );
  const kept = fetched.headers.filter(([name]) => KEPT_HEADERS.has(name));
  if (fetched.status !== 304 || previous?.url !== fetched.url) return { ...fetched, origin, headers: kept };
  const unchanged = previous.headers.filter(([name]) => headerValue(kept, name) === undefined);
  return {
    ...fetched,
    origin,
    status: previous.status,
    body: previous.body,
    headers: [...kept, ...unchanged],
  };
}

function validators(headers: HeaderList): Record<string, string> {
  const etag = headerValue(headers, 'etag');
  const modified = headerValue(headers, 'last-modified');
  return { ...(etag && { 'if-none-match': etag }), ...(modified && { 'if-modified-since': modified }) };
}

/** Stands for the site of a pasted text or a dropped file. No request can reach it. */
export const NO_SITE = 'https://draft.invalid';

/** Stands for the site of a file on disk, which has none. */
export const LOCAL_ORIGIN = 'http://localhost';

/** Stands for a file that did not come over the network: a draft, or one on disk. */
export const localSnapshot = (origin: string, body: Uint8Array, fetchedAt: number): Snapshot => ({
  origin,
  url: robotsUrl(origin),
  redirects: [],
  status: 200,
  headers: [['content-type', 'text/plain']],
  body,
  failure: null,
  address: null,
  fetchedAt,
});

export const failedSnapshot = (origin: string, failure: Failure, at: number): Snapshot => ({
  ...localSnapshot(origin, new Uint8Array(), at),
  status: null,
  headers: [],
  failure,
});

export function stateOf({ failure, status }: Pick<Fetched, 'failure' | 'status'>): SnapshotState {
  if (failure || status === null) return failure?.kind ?? 'network';
  if (isSuccess(status)) return 'ok';
  if (status === 404 || status === 410) return 'missing';
  if (status === 401 || status === 403) return 'denied';
  if (status === 429) return 'rate_limited';
  return status >= 300 && status < 500 ? 'client_error' : 'server_error';
}

// A parsed file takes over ten times the memory of its bytes, so only those used last stay parsed.
// When `recent` is full it becomes `older`. Weak maps, unlike an LRU cache, let a file go with its snapshot.
const PARSED_BYTES = 900_000;
let recent = new WeakMap<Uint8Array, Robots>();
let older = new WeakMap<Uint8Array, Robots>();
let recentBytes = 0;

/** The snapshot's file, parsed. Null if there is none. */
export function robotsOf({ status, body, parsed }: Snapshot): Robots | null {
  if (!isSuccess(status)) return null;
  const known = parsed ?? recent.get(body);
  if (known) return known;
  const robots = older.get(body) ?? parse(body);
  const size = Math.min(body.length, SIZE_LIMIT);
  if (recentBytes + size > PARSED_BYTES) [older, recent, recentBytes] = [recent, new WeakMap(), 0];
  recent.set(body, robots);
  recentBytes += size;
  return robots;
}

/** The site is unreachable, or was never contacted. */
export function hasFailed(snapshot: Snapshot): boolean {
  const state = stateOf(snapshot);
  return isUnreachable(state) || wasNotRequested(state);
}

/** Whether we know what the site's file says, or that it has none. A 401 or 403 may hide one. */
export const wasFileRead = (snapshot: Snapshot): boolean =>
  !hasFailed(snapshot) && stateOf(snapshot) !== 'denied';
