import type { Network } from '../net/fetch/transport.ts';
import { retryAfter } from '../net/snapshot/freshness.ts';
import { type LoadSnapshot, manyOrigins } from '../net/snapshot/many-origins.ts';
import { fetchSnapshot, robotsOf, type Snapshot, stateOf } from '../net/snapshot/snapshot.ts';

const BROWSER =
  'Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/150.0.0.0 Safari/537.36';

/** A file, or a plain 404. A page in its place is often a firewall's challenge. */
const wasRead = (snapshot: Snapshot): boolean => {
  const robots = robotsOf(snapshot);
  return robots ? !(robots.isHtml && robots.unreadable) : snapshot.status === 404;
};

interface Options {
  userAgent: string;
  /** If given, a file that cannot be read is requested again as a browser, and this reports the result. */
  onSecondTry?: (message: string) => unknown;
}

/** One fetch for each origin, for as long as the command runs. */
export function liveSnapshots(network: Network, { userAgent, onSecondTry }: Options): LoadSnapshot {
  async function fetch(origin: string): Promise<Snapshot> {
    const first = await fetchSnapshot(origin, network, { userAgent });
    const mayAskAgain = stateOf(first) !== 'refused' && retryAfter(first) === null;
    if (!onSecondTry || wasRead(first) || !mayAskAgain) return first;
    const second = await fetchSnapshot(origin, network, { userAgent: BROWSER });
    onSecondTry(
      `${origin}/robots.txt could not be read as ${userAgent}${wasRead(second) ? ', so the answer to a browser’s User-Agent is used' : ', nor as a browser'}.`,
    );
    return wasRead(second) ? second : first;
  }

  return manyOrigins(fetch);
}
