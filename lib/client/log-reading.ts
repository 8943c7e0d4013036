import { chunksOfBlob, collect } from '../base/text/chunks.ts';
import { count, formatNumber, formatSize, messageOf } from '../base/text/phrases.ts';
import { gatherUrls } from '../jobs/inputs/url-set.ts';
import { MOST_PATHS } from '../jobs/logs/counters.ts';
import { pathsAsBatch } from '../jobs/logs/documents.ts';
import type { Ranges } from '../jobs/logs/ranges.ts';
import {
  fetchRanges,
  LARGEST_RANGE_LIST,
  RANGE_LISTS,
  readRanges,
  tokensForList,
  withRanges,
} from '../jobs/logs/ranges.ts';
import type { ReadLogs } from '../jobs/logs/read-logs.ts';
import { versionsOf } from '../jobs/sites/history.ts';
import type { Network } from '../net/fetch/transport.ts';
import type { Snapshot } from '../net/snapshot/snapshot.ts';
import type { UrlListStore } from './url-list-store.ts';
import type { LogsRequest, WorkbenchClient } from './workbench.ts';

/** What to read, and by what. Addresses are not kept, so checking them means reading the files again. */
export type LogSource = Pick<LogsRequest, 'files' | 'host' | 'ranges'> & { rangeProblems?: string[] };

/** Reads a site's logs. Of several hosts it takes the site's own, unless the user has chosen one. */
export async function readSiteLogs(
  client: Pick<WorkbenchClient, 'saved' | 'readLogs'>,
  source: LogSource,
  { robots, draft }: { robots: Snapshot; draft: Snapshot | null },
  signal: AbortSignal,
  onProgress: (doing: string, share: number) => void,
): Promise<ReadLogs> {
  const size = source.files.reduce((total, file) => total + file.size, 0);
  const history = await versionsOf(client.saved, robots.origin).catch(() => []);
  const run = (host?: string | null): Promise<ReadLogs> =>
    client.readLogs(
      { ...source, host, robots, history, draft, keepsPaths: true },
      {
        signal,
        onProgress: (bytes) => onProgress(`Read ${formatSize(bytes)} of ${formatSize(size)}`, bytes / size),
      },
    );
  onProgress(`Reading ${count(source.files.length, 'file')}`, 0);
  const first = await run(source.host);
  const [hosts, { hostname }] = [Object.keys(first.report.hosts), new URL(robots.origin)];
  return !source.host && hosts.length > 1 && hosts.includes(hostname) ? run(hostname) : first;
}

export async function withPublishedRanges(
  source: LogSource,
  { crawlers }: ReadLogs['report'],
  network: Network,
  signal: AbortSignal,
): Promise<LogSource> {
  const lists = RANGE_LISTS.filter(({ tokens }) => crawlers.some(({ token }) => tokens.includes(token)));
  if (lists.length === 0) throw new Error('We know of no published ranges for the crawlers in this log.');
  const { ranges, problems } = await fetchRanges(lists, network, signal);
  return { ...source, ranges: new Map([...(source.ranges ?? []), ...ranges]), rangeProblems: problems };
}

export async function withRangeFiles(source: LogSource, files: File[]): Promise<LogSource> {
  let ranges: Ranges = source.ranges ?? new Map();
  for (const file of files) {
    try {
      const tokens = tokensForList(file.name);
      if (tokens.length === 0)
        throw new Error(
          'its name does not tell whose addresses it holds. Name it after the crawler, as in gptbot.json',
        );
      ranges = withRanges(ranges, tokens, readRanges(await collect(chunksOfBlob(file), LARGEST_RANGE_LIST)));
    } catch (error) {
      throw new Error(`Cannot use ${file.name}: ${messageOf(error)}.`);
    }
  }
  return { ...source, ranges };
}

export async function addLogUrls(
  list: UrlListStore,
  { paths, report }: ReadLogs,
  origin: string,
): Promise<string> {
  const { added, repeats } = await list.add(await gatherUrls([pathsAsBatch(paths, origin)], { name: 'log' }));
  const rarest = report.areUrlsExact
    ? ''
    : ` The log has over ${formatNumber(MOST_PATHS)}, so the rarest are left out and the counts may be low.`;
  return `${count(added + repeats, 'URL is', 'URLs are')} in the list now, weighted by their requests.${rarest}`;
}
