import { getDomain } from 'tldts';
import { OWN_TOKEN } from '../../../engine/crawlers/lookup.ts';
import { createFailure, FetchError } from '../../../net/fetch/failure.ts';
import {
  type Fetched,
  fetchResource,
  type ResourceRequest,
  TIME_LIMIT_MS,
} from '../../../net/fetch/resource.ts';
import type { Network } from '../../../net/fetch/transport.ts';
import { unlessAborted } from '../../../net/fetch/transport.ts';
import { fetchSnapshot, type Snapshot } from '../../../net/snapshot/snapshot.ts';
import { judge } from '../../../net/snapshot/verdict.ts';
import { reasonWithLine } from '../../../net/snapshot/verdict-wording.ts';
import { checkAddresses, checkUrl } from './gate.ts';

export interface Limits {
  allowPrivate: boolean;
  maxPages: number;
  maxSeconds: number;
}

export interface AuditEnvironment {
  network: Network;
  resolve(hostname: string): Promise<string[]>;
  sleep(milliseconds: number): Promise<void>;
  userAgent: string;
  /** Whether a request for the URL goes through a proxy, which looks the name up by itself. */
  isProxied(url: URL): boolean;
}

type Visit = Pick<ResourceRequest, 'url' | 'maxBytes' | 'method' | 'keepsErrorPage'>;

/** The audit's only way to the network. Every hop passes the gate, the limits and the Crawl-delay. */
export interface AuditFetcher {
  /** The target itself, which comes before its robots.txt can be known. */
  enter(visit: Visit): Promise<Fetched>;
  robots(origin: string): Promise<Snapshot>;
  /** A later request: within the domain only, and only where robots.txt allows. */
  follow(visit: Visit, domain: string): Promise<Fetched>;
  addressesOf(hostname: string): string[];
  /** The origins whose connection the gate could not tie to the addresses that it checked. */
  proxied: ReadonlySet<string>;
}

/** Private suffixes count, so that one user's site on a shared host is not another's. */
export const domainOf = (hostname: string): string =>
  getDomain(hostname, { allowPrivateDomains: true }) ?? hostname;

export function createAuditFetcher(
  environment: AuditEnvironment,
  { allowPrivate, maxPages, maxSeconds }: Limits,
): AuditFetcher {
  const { clock, transport } = environment.network;
  const { userAgent } = environment;
  const deadline = clock.now() + maxSeconds * 1000;
  const addresses = new Map<string, string[]>();
  const snapshots = new Map<string, Snapshot>();
  const proxied = new Set<string>();
  let [pages, delayMs, lastAnswerAt] = [0, 0, 0];

  const network: Network = {
    clock,
    async transport(hop) {
      const wait = Math.max(0, lastAnswerAt + delayMs - clock.now());
      if (clock.now() + wait >= deadline)
        throw new FetchError(wait > 0 ? 'delay_past_time_limit' : 'total_time_limit', maxSeconds);
      if (wait > 0) await environment.sleep(wait);
      // Waiting is not the server's fault, so each hop gets its own time limit.
      const timeout = clock.timeout(TIME_LIMIT_MS);
      const signal = AbortSignal.any([hop.signal, timeout]);
      try {
        const url = new URL(hop.url);
        const { hostname } = url;
        const isProxied = environment.isProxied(url);
        if (isProxied) proxied.add(url.origin);
        const checked =
          addresses.get(hostname) ??
          (await unlessAborted(
            checkAddresses(hostname, environment.resolve, { allowPrivate, isProxied }),
            signal,
          ));
        addresses.set(hostname, checked);
        return await transport({ ...hop, signal, addresses: checked, publicOnly: !allowPrivate });
      } catch (error) {
        throw timeout.aborted ? new FetchError('time_limit', TIME_LIMIT_MS / 1000) : error;
      } finally {
        lastAnswerAt = clock.now();
      }
    },
  };

  // The gate is stricter than the usual redirect rule, and --allow-private lifts both.
  const gated = (more?: (url: URL) => Promise<void>) => ({
    timeLimitMs: Math.max(1, deadline - clock.now()),
    guardsItself: true,
    async beforeHop(url: URL, asWritten: string): Promise<void> {
      checkUrl(url, asWritten, allowPrivate);
      await more?.(url);
    },
  });

  /** When the audit's own time runs out, the site is not at fault. */
  const markOwnTimeLimit = <Result extends Fetched>(result: Result): Result =>
    result.failure?.kind === 'timeout' && clock.now() >= deadline - 1
      ? { ...result, failure: createFailure('total_time_limit', maxSeconds) }
      : result;

  async function robots(origin: string): Promise<Snapshot> {
    const snapshot =
      snapshots.get(origin) ??
      markOwnTimeLimit(await fetchSnapshot(origin, network, { userAgent, ...gated() }));
    snapshots.set(origin, snapshot);
    delayMs = Math.max(delayMs, (judge(snapshot, '/', OWN_TOKEN).crawlDelay ?? 0) * 1000);
    return snapshot;
  }

  async function mayFollow(url: URL, domain: string, isFirstHop: boolean): Promise<void> {
    if (domainOf(url.hostname) !== domain) throw new FetchError('outside_domain', url.hostname, domain);
    if (isFirstHop && pages >= maxPages) throw new FetchError('page_limit', maxPages);
    const snapshot = await robots(url.origin);
    if (snapshot.failure && snapshot.failure.kind !== 'too_many_redirects')
      throw new FetchError(snapshot.failure);
    const verdict = judge(snapshot, url, OWN_TOKEN);
    if (verdict.outcome !== 'allowed') throw new FetchError('disallowed_by_robots', reasonWithLine(verdict));
    if (isFirstHop) pages++;
  }

  const headers = (): Record<string, string> => ({ 'user-agent': userAgent });
  return {
    robots,
    proxied,
    addressesOf: (hostname) => addresses.get(hostname) ?? [],
    enter(visit) {
      pages = 1;
      return fetchResource({ ...visit, headers, ...gated() }, network);
    },
    follow(visit, domain) {
      let hops = 0;
      return fetchResource(
        { ...visit, headers, ...gated((url) => mayFollow(url, domain, hops++ === 0)) },
        network,
      ).then(markOwnTimeLimit);
    },
  };
}
