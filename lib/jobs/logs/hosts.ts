import { clip } from '../../base/text/phrases.ts';
import { isIpAddress } from '../../base/url/ip-address.ts';
import { detached } from './reading/entry.ts';

const MOST_HOSTS = 500;

/** Which sites a log is of. Scanners name other hosts too, in a request meant for a proxy or in a Host header. */
export class HostTally {
  private readonly hosts = new Map<
    string,
    { requests: number; isServed: boolean; isOnlyForProxy: boolean }
  >();
  /** A request that names only a path has been seen. In such a log, one that names a whole URL is a probe. */
  hasPlainRequests = false;

  add(host: string, amount: number, status: number | null, isForProxy: boolean): void {
    this.hasPlainRequests ||= !isForProxy;
    if (!host) return;
    if (!this.hosts.has(host) && this.hosts.size < MOST_HOSTS)
      this.hosts.set(detached(clip(host, 253)), { requests: 0, isServed: false, isOnlyForProxy: true });
    const known = this.hosts.get(host);
    if (!known) return;
    known.requests += amount;
    known.isServed ||= (status ?? 200) < 400 && !isIpAddress(host);
    known.isOnlyForProxy &&= isForProxy;
  }

  /** With their requests, the busiest first. */
  sites(): Record<string, number> {
    const named = [...this.hosts].filter(
      ([, { isOnlyForProxy }]) => !(isOnlyForProxy && this.hasPlainRequests),
    );
    const all = named.reduce((sum, [, { requests }]) => sum + requests, 0);
    const hasServed = named.some(([, { isServed }]) => isServed);
    // A site that is down still has many requests.
    const sites = named.filter(
      ([, { isServed, requests }]) => isServed || !hasServed || (requests > 20 && requests > all / 10),
    );
    return Object.fromEntries(
      sites.map(([host, { requests }]) => [host, requests] as const).sort((a, b) => b[1] - a[1]),
    );
  }
}
