// Whose address is it? A proxy's says nothing of the client, and a client can forge a forwarded list.

import ipaddr from 'ipaddr.js';
import { detached, type LogEntry } from './reading/entry.ts';

type Address = ipaddr.IPv4 | ipaddr.IPv6;

/** The public ranges from which proxies reach a site. `addsItself`: it ends the forwarded list with the site's own address. */
const PROXIES = [
  {
    source: 'https://www.cloudflare.com/ips/',
    ranges:
      '173.245.48.0/20 103.21.244.0/22 103.22.200.0/22 103.31.4.0/22 141.101.64.0/18 108.162.192.0/18 190.93.240.0/20 188.114.96.0/20 197.234.240.0/22 198.41.128.0/17 162.158.0.0/15 104.16.0.0/13 104.24.0.0/14 172.64.0.0/13 131.0.72.0/22 2400:cb00::/32 2606:4700::/32 2803:f800::/32 2405:b500::/32 2405:8100::/32 2a06:98c0::/29 2c0f:f248::/32',
  },
  {
    source: 'https://cloud.google.com/load-balancing/docs/firewall-rules',
    ranges: '130.211.0.0/22 35.191.0.0/16',
    addsItself: true,
  },
  {
    source: 'https://api.fastly.com/public-ip-list',
    ranges:
      '23.235.32.0/20 43.249.72.0/22 103.244.50.0/24 103.245.222.0/23 103.245.224.0/24 104.156.80.0/20 140.248.64.0/18 140.248.128.0/17 146.75.0.0/17 151.101.0.0/16 157.52.64.0/18 167.82.0.0/17 167.82.128.0/20 167.82.160.0/20 167.82.224.0/20 172.111.64.0/18 185.31.16.0/22 199.27.72.0/21 199.232.0.0/16 2a04:4e40::/32 2a04:4e42::/32',
  },
  {
    source: 'https://ip-ranges.amazonaws.com/ip-ranges.json',
    ranges:
      '130.176.0.0/16 15.158.0.0/16 18.68.0.0/16 3.172.0.0/18 52.46.0.0/18 54.182.0.0/16 64.252.64.0/18 64.252.128.0/18 70.132.0.0/18',
  },
  {
    source: 'https://my.imperva.com/api/integration/v1/ips',
    ranges:
      '199.83.128.0/21 198.143.32.0/19 149.126.72.0/21 103.28.248.0/22 185.11.124.0/22 192.230.64.0/18 45.64.64.0/22 107.154.0.0/16 45.60.0.0/16 45.223.0.0/16 131.125.128.0/17 2a02:e980::/29',
  },
  {
    source: 'https://docs.sucuri.net/website-firewall/',
    ranges: '192.88.134.0/23 185.93.228.0/22 66.248.200.0/22 208.109.0.0/22 2a02:fe80::/29',
  },
  {
    source: 'https://learn.microsoft.com/azure/frontdoor/origin-security',
    ranges: '147.243.0.0/16 2a01:111:2050::/44',
  },
];

const LOCAL = new Set(['private', 'loopback', 'linkLocal', 'uniqueLocal', 'carrierGradeNat', 'unspecified']);

/** These fetch from a person's own device, so their address is a visitor's, and in no operator's list. */
const isOnDevice = (userAgent: string): boolean =>
  /Facebot Twitterbot|^WhatsApp|claude-code|claude-cli|\b(?:codex|cursor|windsurf|gemini-cli|opencode|Signal)\b/i.test(
    userAgent,
  );

function rangeTest(cidrs: readonly string[]): (address: Address) => boolean {
  const ranges = cidrs.map((cidr) => ipaddr.parseCIDR(cidr));
  return (address) => ranges.some((range) => range[0].kind() === address.kind() && address.match(range));
}

const proxies = PROXIES.map(({ ranges, addsItself }) => ({ has: rangeTest(ranges.split(' ')), addsItself }));

function parseAddress(written: string): Address | null {
  const text = written.trim().replace(/^\[(.*)\](?::\d+)?$|^([\d.]+):\d+$/, '$1$2');
  return /\..*\..*\.|:/.test(text) && ipaddr.isValid(text) ? ipaddr.process(text) : null;
}

/** Walks from whoever connected back through the forwarded list, past known proxies only. Null if only proxies are named. */
export function clientOf({ address, forwarded, connecting, quirks }: LogEntry): Address | null {
  const hops = [...(forwarded || connecting || '').split(','), ...address.split(',')].filter(
    (hop) => !/^\s*(?:-|unix:|)$/.test(hop),
  );
  for (let at = hops.length - 1; at >= 0; at--) {
    const hop = parseAddress(hops[at] as string);
    if (!hop) return null;
    const proxy = proxies.find(({ has }) => has(hop));
    if (proxy?.addsItself && at > 1) at--;
    if (!proxy && !LOCAL.has(hop.range()))
      return quirks?.masksAddresses && hop.toByteArray().at(-1) === 0 ? null : hop;
  }
  return null;
}

export type Identity = 'verified' | 'impostor' | 'unchecked';

/** Tells by its address whether a request came from the crawler that has these ranges. */
export function addressChecker(cidrs: readonly string[]): (entry: LogEntry) => Identity {
  const [isOwn, known] = [rangeTest(cidrs), new Map<string, Identity>()];
  function check(entry: LogEntry): Identity {
    const client = clientOf(entry);
    if (client && isOwn(client)) return 'verified';
    return client && !isOnDevice(entry.userAgent ?? '') ? 'impostor' : 'unchecked';
  }
  return (entry) => {
    const key = `${entry.address} ${entry.forwarded} ${entry.connecting} ${entry.userAgent}`;
    if (known.size >= 10_000) known.clear();
    const identity = known.get(key) ?? check(entry);
    if (!known.has(key)) known.set(detached(key), identity);
    return identity;
  };
}
