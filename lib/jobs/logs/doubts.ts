import { count, formatNumber, listOf } from '../../base/text/phrases.ts';
import { hasWebScheme } from '../../base/url/parse.ts';
import { LOCAL_ORIGIN, NO_SITE, type Snapshot } from '../../net/snapshot/snapshot.ts';
import type { Doubt, LogReport } from './report.ts';

const MOST_MISSED = 0.05;

const bare = (host: string): string => host.replace(/^www\./, '');

/** The hosts that a robots.txt is for. None for a file from disk. */
const hostsOf = (robots: Snapshot | null): string[] =>
  robots && hasWebScheme(robots.url) && ![NO_SITE, LOCAL_ORIGIN].includes(robots.origin)
    ? [robots.origin, robots.url].map((url) => new URL(url).hostname)
    : [];

/** `oddPaths` counts the bots' lines whose request did not look like a path. */
export function doubtsAbout(
  report: Omit<LogReport, 'doubts'>,
  oddPaths: number,
  robots: Snapshot | null,
): Doubt[] {
  const { lines, unread, withoutUserAgent, botLines, problems, host } = report;
  const [logged, own] = [host ? [host] : Object.keys(report.hosts), hostsOf(robots)];
  const isOtherHost =
    logged.length > 0 && own.length > 0 && !logged.some((each) => own.map(bare).includes(bare(each)));
  const texts: Record<Doubt['id'], string | false> = {
    damaged: problems.length > 0 && 'a file is damaged or could not be read to its end',
    other_host: isOtherHost && `the log is of ${listOf(logged, 3)}, and robots.txt is that of ${own[0]}`,
    odd_paths:
      oddPaths > botLines * MOST_MISSED &&
      `the path does not look like one in ${formatNumber(oddPaths)} of ${count(botLines, 'bot’s line', 'bots’ lines')}`,
    unread:
      unread > lines * MOST_MISSED && `${formatNumber(unread)} of ${count(lines, 'line')} could not be read`,
    no_user_agents:
      withoutUserAgent > lines / 2 &&
      `${formatNumber(withoutUserAgent)} of ${count(lines, 'line')} had no User-Agent`,
  };
  return Object.entries(texts).flatMap(([id, text]) => (text ? { id: id as Doubt['id'], text } : []));
}
