import { noticeFor } from '../../answers/report/file-report.ts';
import type { Chunks } from '../../base/text/chunks.ts';
import { clip, formatNumber, messageOf } from '../../base/text/phrases.ts';
import { findInEitherTier } from '../../engine/crawlers/lookup.ts';
import type { Purpose } from '../../engine/crawlers/types.ts';
import { DAY, HOUR } from '../../net/snapshot/freshness.ts';
import { type Snapshot, wasFileRead } from '../../net/snapshot/snapshot.ts';
import { readNumber } from '../inputs/numbers.ts';
import { botNamer } from './bots.ts';
import { TopCounts } from './counters.ts';
import { CrawlerTally, type LogSubject } from './crawler-tally.ts';
import { detached, type LogEntry, plainHost, readRequest, readTime } from './reading/entry.ts';
import { eachLine, LONGEST_LINE, lineReader } from './reading/lines.ts';
import { LOG_REPORT_VERSION, type LogReport } from './report.ts';

const MOST_OTHER_BOTS = 300;
const MOST_HOSTS = 500;
const MOST_SAMPLES = 5;
const MOST_HOURS = 100_000;
const MOST_STEPS = 100;

export interface LogOptions extends LogSubject {
  /** Only this host's lines count, and those that name none. */
  host?: string | null;
  /** Whether to collect the paths that known crawlers ask for. */
  keepsPaths?: boolean;
}

export interface ReadLogs {
  report: LogReport;
  /** With their requests, the most requested first. */
  paths: [string, number][];
}

/** An unread line may be a visitor's. */
const masked = (line: string): string =>
  clip(
    line
      .slice(0, 400)
      .replace(
        /\d{1,3}(?:[.-]\d{1,3}){2,3}|[\da-f]{0,4}(?::[\da-f]{0,4}){4,}|[\da-f:]*::[\da-f:]*|[^\s"@]+@[^\s"]+/gi,
        '…',
      ),
    200,
  );

/** The files that a crawler may have held at a time: it keeps one for a day, and a change may be seen a day late. */
function filesAt(time: number | null, history: readonly Snapshot[]): Snapshot[] | null {
  if (time === null || !history[0] || time < history[0].fetchedAt) return null;
  return history
    .filter(
      (file, index) =>
        file.fetchedAt <= time + DAY &&
        (history[index + 1]?.fetchedAt ?? Number.POSITIVE_INFINITY) > time - DAY,
    )
    .reverse();
}

function timelineOf(
  hours: Map<number, Partial<Record<Purpose, number>>>,
  from: number | null,
  to: number | null,
): LogReport['timeline'] {
  const span = (to ?? 0) - (from ?? 0);
  const stepMs =
    [HOUR, 6 * HOUR].find((step) => span / step < MOST_STEPS) ?? Math.ceil(span / DAY / MOST_STEPS) * DAY;
  const start = Math.floor((from ?? 0) / stepMs);
  const steps: LogReport['timeline']['steps'] = Array.from(
    { length: to === null ? 0 : Math.floor(to / stepMs) - start + 1 },
    (_, index) => ({ from: (start + index) * stepMs, requests: {} }),
  );
  for (const [hour, counts] of hours) {
    const { requests = {} } = steps[Math.floor((hour * HOUR) / stepMs) - start] ?? {};
    for (const [purpose, amount] of Object.entries(counts) as [Purpose, number][])
      requests[purpose] = (requests[purpose] ?? 0) + amount;
  }
  return { stepMs, steps };
}

/** Streams any number of logs into one report. A visitor's line is counted, and nothing else of it is kept. */
export async function readLogs(
  files: Iterable<{ name: string; chunks: Chunks }>,
  options: LogOptions,
): Promise<ReadLogs> {
  const { robots, host = null, keepsPaths } = options;
  const history = (options.history ?? []).filter(wasFileRead).sort((a, b) => a.fetchedAt - b.fetchedAt);
  const today = [robots];
  const nameOf = botNamer();
  const tallies = new Map<string, CrawlerTally>();
  const hosts = new Map<string, number>();
  const hours = new Map<number, Partial<Record<Purpose, number>>>();
  const [paths, draftPaths] = [new TopCounts(), new TopCounts()];
  const counts = { lines: 0, unread: 0, visitors: 0, withoutUserAgent: 0, otherHosts: 0, botLines: 0 };
  const [unreadSamples, problems]: [string[], string[]] = [[], []];
  let from: number | null = null;
  let to: number | null = null;
  let judgedByHistory = 0;

  function tallyFor(name: string): CrawlerTally {
    const known = tallies.get(name);
    if (known) return known;
    const token = tallies.size < MOST_OTHER_BOTS || findInEitherTier(name) ? name : 'Other bots';
    const tally = tallies.get(token) ?? new CrawlerTally(token, options, draftPaths);
    tallies.set(token, tally);
    return tally;
  }

  function addBot(entry: LogEntry, name: string): void {
    const { path, host: inRequest } = readRequest(entry.request);
    const own = plainHost(entry.host) || inRequest;
    const amount = entry.count === undefined ? 1 : Math.max(readNumber(entry.count, 'requests') ?? 1, 0);
    if (own && (hosts.has(own) || hosts.size < MOST_HOSTS))
      hosts.set(hosts.has(own) ? own : detached(clip(own, 253)), (hosts.get(own) ?? 0) + amount);
    if (host && own && own !== host) return void counts.otherHosts++;
    counts.botLines++;
    const time = readTime(entry.time);
    const then = filesAt(time, history);
    if (then) judgedByHistory += amount;
    const tally = tallyFor(name);
    if (time !== null && (from === null || time < from)) from = time;
    if (time !== null && (to === null || time > to)) to = time;
    if (!tally.add({ entry, path, time, amount }, then ?? today)) return;
    if (keepsPaths && path && path.length < 2000 && tally.crawler.status !== 'custom')
      paths.add(path, amount);
    if (time === null) return;
    const hour = Math.floor(time / HOUR);
    const byPurpose = hours.get(hour) ?? {};
    const purpose = tally.crawler.purposes[0];
    byPurpose[purpose] = (byPurpose[purpose] ?? 0) + amount;
    if (hours.size < MOST_HOURS) hours.set(hour, byPurpose);
  }

  for (const { name, chunks } of files) {
    const read = lineReader();
    await eachLine(chunks, (line) => {
      const entry = line === null ? null : read(line);
      if (entry === 'header') return;
      counts.lines++;
      if (!entry) {
        if (counts.unread++ < MOST_SAMPLES)
          unreadSamples.push(
            line === null
              ? `A line of over ${formatNumber(LONGEST_LINE)} characters`
              : detached(masked(line)),
          );
      } else if (!entry.userAgent || entry.userAgent === '-') counts.withoutUserAgent++;
      else {
        const bot = nameOf(entry.userAgent);
        if (bot === null) counts.visitors++;
        else addBot(entry, bot);
      }
    }).catch((error) => problems.push(`${name} was not read to its end: ${messageOf(error)}.`));
  }

  const draftUrls = new Map<string, number>();
  for (const key of draftPaths.counts.keys()) {
    const [token = ''] = key.split('\n', 1);
    draftUrls.set(token, (draftUrls.get(token) ?? 0) + 1);
  }
  const report: LogReport = {
    formatVersion: LOG_REPORT_VERSION,
    ...counts,
    unreadSamples,
    problems,
    hosts: Object.fromEntries([...hosts].sort((a, b) => b[1] - a[1])),
    host,
    from,
    to,
    isJudged: wasFileRead(robots),
    fileNotice: noticeFor(robots),
    draftNotice: options.draft ? noticeFor(options.draft) : null,
    judgedByHistory,
    areUrlsExact: paths.isExact && draftPaths.isExact,
    crawlers: [...tallies]
      .map(([token, tally]) => tally.finish(draftUrls.get(token) ?? 0))
      .sort((a, b) => b.requests - a.requests),
    timeline: timelineOf(hours, from, to),
  };
  return { report, paths: [...paths.counts].sort((a, b) => b[1] - a[1]) };
}
