import type { Failure } from '../fetch/failure.ts';

/** How a fetch of robots.txt ended. */
export type SnapshotState =
  'ok' | 'missing' | 'denied' | 'client_error' | 'rate_limited' | 'server_error' | Failure['kind'];

/** The site is in trouble, and crawlers will ask again soon. */
export const isUnreachable = (state: SnapshotState): boolean =>
  state === 'server_error' || state === 'rate_limited' || state === 'timeout' || state === 'network';

/** No request was sent, so nothing is known about the site. */
export const wasNotRequested = (state: SnapshotState): boolean =>
  state === 'refused' || state === 'offline' || state === 'no_permission';
