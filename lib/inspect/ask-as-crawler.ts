import { findChanges } from '../changes/changes.ts';
import type { KnownCrawler } from '../crawlers/types.ts';
import { FetchError } from '../fetch/failure.ts';
import { type Fetched, fetchResource, isSuccess } from '../fetch/resource.ts';
import type { Network } from '../fetch/transport.ts';
import type { ReadingName, Verdict } from '../robots/types.ts';
import { fetchSnapshot, type Snapshot } from '../snapshot/snapshot.ts';
import { judge } from '../snapshot/verdict.ts';

const PAGE_BYTES = 2 * 1024 * 1024;

export interface Question {
  url: string;
  crawler: KnownCrawler;
  userAgent: string;
  reading: ReadingName | null;
}

export interface Side {
  snapshot: Snapshot;
  /** For the crawler, by this side's file. */
  verdict: Verdict;
  /** Null where robots.txt kept us from asking. */
  page: Fetched | null;
}

export type Conclusion =
  | 'disallowed'
  | 'no_permission'
  | 'other_file_status'
  | 'other_file'
  | 'turned_away'
  | 'other_response'
  | 'same_status'
  | 'same_error';

export interface Answer {
  browser: Side;
  crawler: Side;
  conclusions: Conclusion[];
}

/** Asks for robots.txt and the page twice, with the browser's User-Agent and with a crawler's. */
export async function askAsCrawler(
  { url, crawler, userAgent, reading }: Question,
  network: Network,
): Promise<Answer> {
  const { origin } = new URL(url);
  const sideOf = (snapshot: Snapshot): Side => ({
    snapshot,
    verdict: judge(snapshot, url, crawler, reading),
    page: null,
  });
  const asBrowser = sideOf(await fetchSnapshot(origin, network));
  const asCrawler = sideOf(await fetchSnapshot(origin, network, { userAgent }));

  // A firewall's 403 on the crawler's copy allows everything, but the published file still speaks.
  if (asBrowser.verdict.outcome === 'allowed' && asCrawler.verdict.outcome === 'allowed') {
    const files = new Map([[origin, [asBrowser.snapshot, asCrawler.snapshot]]]);
    const beforeHop = async (hop: URL): Promise<void> => {
      const snapshots = files.get(hop.origin) ?? [
        await fetchSnapshot(hop.origin, network, { namedBy: asBrowser.snapshot }),
      ];
      files.set(hop.origin, snapshots);
      if (snapshots.some((snapshot) => judge(snapshot, hop, crawler, reading).outcome !== 'allowed')) {
        throw new FetchError('disallowed_redirect', hop.href);
      }
    };
    asBrowser.page = await fetchResource({ url, maxBytes: PAGE_BYTES, beforeHop }, network);
    asCrawler.page = await fetchResource(
      { url, maxBytes: PAGE_BYTES, beforeHop, headers: () => ({ 'user-agent': userAgent }) },
      network,
    );
  }
  return {
    browser: asBrowser,
    crawler: asCrawler,
    conclusions: conclude(asBrowser, asCrawler),
  };
}

export const refusalOf = (browser: Side, crawler: Side): Verdict | undefined =>
  [browser.verdict, crawler.verdict].find(({ outcome }) => outcome !== 'allowed');

function conclude(browser: Side, crawler: Side): Conclusion[] {
  const conclusions: Conclusion[] = [];
  const refusal = refusalOf(browser, crawler);
  if (refusal) conclusions.push(refusal.rule ? 'disallowed' : 'no_permission');
  if (browser.snapshot.status !== crawler.snapshot.status) conclusions.push('other_file_status');
  else if (
    findChanges({ before: browser.snapshot, after: crawler.snapshot, urls: [], chosen: [], reading: null })
      .effects.length > 0
  )
    conclusions.push('other_file');
  if (browser.page && crawler.page) conclusions.push(comparePages(browser.page, crawler.page));
  return conclusions;
}

function comparePages(ours: Fetched, theirs: Fetched): Conclusion {
  if (isSuccess(ours.status) && !isSuccess(theirs.status) && theirs.failure?.kind !== 'refused')
    return 'turned_away';
  if (ours.status !== theirs.status || ours.url !== theirs.url) return 'other_response';
  return isSuccess(ours.status) ? 'same_status' : 'same_error';
}
