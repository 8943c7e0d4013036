import ipaddr from 'ipaddr.js';

const PRIVATE_SUFFIX = /(?:^|\.)(?:localhost|local|localdomain|internal|intranet|lan|home|corp|home\.arpa)$/;

export const withoutBrackets = (host: string): string => host.replace(/^\[|\]$/g, '');

export const isIpAddress = (host: string): boolean =>
  /^\d|:/.test(host) && ipaddr.isValid(withoutBrackets(host));

/** Public unicast. An IPv4 address inside an IPv6 one counts as that address. */
export function isPublicAddress(host: string): boolean {
  if (!isIpAddress(host)) return false;
  const address = ipaddr.process(withoutBrackets(host));
  if (address.range() !== 'unicast') return false;
  return address.kind() === 'ipv4' || address.match(ipaddr.parseCIDR('2000::/3'));
}

/** Whether a URL's host name shows by itself that it is not on the public internet. */
export function isPrivateHost(hostname: string): boolean {
  if (isIpAddress(hostname)) return !isPublicAddress(hostname);
  const name = hostname.replace(/\.+$/, '');
  return !name.includes('.') || PRIVATE_SUFFIX.test(name);
}

export const isLoopback = (hostname: string): boolean =>
  isIpAddress(hostname)
    ? ipaddr.process(withoutBrackets(hostname)).range() === 'loopback'
    : /(?:^|\.)localhost\.?$/.test(hostname);
