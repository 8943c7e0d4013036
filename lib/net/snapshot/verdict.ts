import { type SiteAccess, siteAccess } from '../../engine/analysis/access.ts';
import { evaluateUnder, withoutRules } from '../../engine/robots/evaluate.ts';
import type { Robots } from '../../engine/robots/parse.ts';
import { type Reading, readingFor } from '../../engine/robots/readings.ts';
import { rulebookOf } from '../../engine/robots/structure.ts';
import type { Crawler, ReadingName, Verdict } from '../../engine/robots/types.ts';
import { robotsOf, type Snapshot, stateOf } from './snapshot.ts';

/** Like `evaluate`, but for whatever the fetch gave: a file, an error status or nothing. */
export function judge(
  snapshot: Snapshot,
  url: string | URL,
  crawler: string | Crawler,
  forced?: ReadingName | null,
): Verdict {
  return judgeUnder(snapshot, url, crawler, readingFor(crawler, forced));
}

export function judgeUnder(
  snapshot: Snapshot,
  url: string | URL,
  crawler: string | Crawler,
  reading: Reading,
): Verdict {
  const robots = fileUnder(snapshot, reading);
  return robots ? evaluateUnder(robots, url, crawler, reading) : judgeByStatus(snapshot, reading);
}

export function judgeSite(
  snapshot: Snapshot,
  crawler: string | Crawler,
  forced?: ReadingName | null,
): SiteAccess {
  const reading = readingFor(crawler, forced);
  const robots = fileUnder(snapshot, reading);
  if (robots) return siteAccess(robots, crawler, reading);
  const { outcome } = judgeByStatus(snapshot, reading);
  return outcome === 'allowed' ? 'open' : outcome === 'disallowed' ? 'closed' : outcome;
}

export const fileUnder = (snapshot: Snapshot, reading: Reading): Robots | null =>
  reading.needsPlain200 && snapshot.status !== 200 ? null : robotsOf(snapshot);

function judgeByStatus(snapshot: Snapshot, reading: Reading): Verdict {
  switch (stateOf(snapshot)) {
    case 'ok':
      return withoutRules('allowed', 'file_ignored', reading);
    case 'missing':
      return withoutRules(
        snapshot.status === 404 ? 'allowed' : reading.whenUnavailable,
        'file_missing',
        reading,
      );
    case 'denied':
    case 'client_error':
      return withoutRules(reading.whenUnavailable, 'file_unavailable', reading);
    case 'too_many_redirects':
      return withoutRules(reading.whenUnavailable, 'too_many_redirects', reading);
    case 'rate_limited':
      return withoutRules(reading.whenRateLimited, 'rate_limited', reading);
    case 'server_error':
      return withoutRules(reading.whenServerFails, 'server_error', reading);
    case 'timeout':
    case 'network':
      return withoutRules(reading.whenUnreachable, 'unreachable', reading);
    case 'refused':
    case 'offline':
    case 'no_permission':
      return withoutRules('unconfirmed', 'could_not_ask', reading);
  }
}

/** Snapshots and crawlers with one profile get the same outcomes by the same lines, so only one need be asked. */
export function profileOf(snapshot: Snapshot, crawler: string | Crawler, forced: ReadingName | null): string {
  const reading = readingFor(crawler, forced);
  const robots = fileUnder(snapshot, reading);
  if (!robots) return judgeByStatus(snapshot, reading).outcome;
  return `${rulebookOf(robots, crawler, reading).key} ${reading.needsPlain200 && robots.source.truncated}`;
}
