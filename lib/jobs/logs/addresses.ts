// Whose address is it? A proxy's says nothing of the client, and a client can forge a forwarded list.

import ipaddr from 'ipaddr.js';
import { remember } from '../../base/text/remember.ts';
import { PROXIES } from './proxies.ts';
import { detached, type LogEntry } from './reading/entry.ts';

type Address = ipaddr.IPv4 | ipaddr.IPv6;

const LOCAL = new Set(['private', 'loopback', 'linkLocal', 'uniqueLocal', 'carrierGradeNat', 'unspecified']);

/** These fetch from a person's own device, so their address is a visitor's, and in no operator's list. */
const isOnDevice = (userAgent: string): boolean =>
  /Facebot Twitterbot|^WhatsApp|claude-code|claude-cli|\b(?:codex|cursor|windsurf|gemini-cli|opencode|Signal)\b/i.test(
    userAgent,
  );

const firstPartOf = (address: Address): number =>
  (address instanceof ipaddr.IPv4 ? address.octets[0] : 256 + (address.parts[0] as number)) as number;

function rangeTest(cidrs: readonly string[]): (address: Address) => boolean {
  const ranges = cidrs.map((cidr) => ipaddr.parseCIDR(cidr));
  const near = remember((part: number) =>
    ranges.filter(([start, bits]) => firstPartOf(start) === part || bits < 16),
  );
  return (address) =>
    near(firstPartOf(address)).some((range) => range[0].kind() === address.kind() && address.match(range));
}

const KNOWN_PROXIES = PROXIES.map(({ ranges, addsItself }) => ({
  has: rangeTest(ranges.trim().split(/\s+/)),
  addsItself,
}));

function parseAddress(written: string): Address | null {
  const text = written.trim().replace(/^\[(.*)\](?::\d+)?$|^([\d.]+):\d+$/, '$1$2');
  return /\..*\..*\.|:/.test(text) && ipaddr.isValid(text) ? ipaddr.process(text) : null;
}

/** Whether these may be a forwarded list. One of upstream servers has only local addresses, with their ports. */
export function mayBeForwarded(list: string[]): boolean {
  const addresses = list.map(parseAddress);
  const isUpstream = (written: string, at: number): boolean =>
    LOCAL.has(addresses[at]?.range() ?? '') && /^[\d.]+:\d+$|\]:/.test(written.trim());
  return addresses.every(Boolean) && !list.every(isUpstream);
}

/** Who sent a request, and whom that one may have sent it for. */
interface Client {
  address: Address;
  onBehalfOf: string[];
}

/** Walks from whoever connected back through the forwarded list, past known proxies only. Null if only proxies are named. */
export function clientFinder(ownProxies: readonly string[] = []): (entry: LogEntry) => Client | null {
  const proxies = [...KNOWN_PROXIES, { has: rangeTest(ownProxies), addsItself: false }];
  return ({ address, forwarded, connecting, quirks }) => {
    const hops = [...(forwarded || connecting || '').split(','), ...address.split(',')].filter(
      (hop) => !/^\s*(?:-|unix:|)$/.test(hop),
    );
    for (let at = hops.length - 1; at >= 0; at--) {
      const hop = parseAddress(hops[at] as string);
      if (!hop) return null;
      const proxy = proxies.find(({ has }) => has(hop));
      if (proxy?.addsItself && at > 1) at--;
      if (proxy || LOCAL.has(hop.range())) continue;
      return quirks?.masksAddresses && hop.toByteArray().at(-1) === 0
        ? null
        : { address: hop, onBehalfOf: hops.slice(0, at) };
    }
    return null;
  };
}

export type Identity = 'verified' | 'impostor' | 'unchecked';

/** Tells by its address whether a request came from the crawler that has these ranges. */
export function addressChecker(
  cidrs: readonly string[],
  clientOf: ReturnType<typeof clientFinder>,
): (entry: LogEntry) => Identity {
  const [isOwn, known] = [rangeTest(cidrs), new Map<string, Identity>()];
  function check(entry: LogEntry): Identity {
    const client = clientOf(entry);
    if (!client) return 'unchecked';
    if (isOwn(client.address)) return 'verified';
    // It has forged the list, or is a proxy that we do not know. Neither can be proved.
    const mayBeProxy = client.onBehalfOf.map(parseAddress).some((hop) => hop && isOwn(hop));
    return mayBeProxy || isOnDevice(entry.userAgent ?? '') ? 'unchecked' : 'impostor';
  }
  return (entry) => {
    const key = `${entry.address} ${entry.forwarded} ${entry.connecting} ${entry.userAgent}`;
    if (known.size >= 10_000) known.clear();
    const identity = known.get(key) ?? check(entry);
    if (!known.has(key)) known.set(detached(key), identity);
    return identity;
  };
}
