import { unescape as unescapeQuery } from 'node:querystring';
import ipaddr from 'ipaddr.js';
import { isIpAddress, isLoopback, withoutBrackets } from '../../base/url/ip-address.ts';
import { parseWebUrl, portOf } from '../../base/url/parse.ts';
import { FetchError } from '../../net/fetch/failure.ts';

type Variables = Record<string, string | undefined>;

/** An entry of NO_PROXY: `*`, an address range, or a host with its subdomains and perhaps a port. */
function isExempt(entry: string, host: string, port: string): boolean {
  if (entry === '*' || entry === host) return true;
  if (ipaddr.isValidCIDR(entry)) {
    const range = ipaddr.parseCIDR(entry);
    return (
      isIpAddress(host) && ipaddr.parse(host).kind() === range[0].kind() && ipaddr.parse(host).match(range)
    );
  }
  const [, name = '', onlyPort = port] = /^\*?\.?(.*?)\.?(?::(\d+))?$/.exec(entry) ?? [];
  return onlyPort === port && (host === withoutBrackets(name) || host.endsWith(`.${name}`));
}

/** The proxy that HTTP_PROXY or HTTPS_PROXY names for a URL, or null to connect directly. */
export function proxyFor(url: URL, variables: Variables): URL | null {
  const read = (name: string): string => (variables[name.toLowerCase()] || variables[name] || '').trim();
  const name = url.protocol === 'https:' ? 'HTTPS_PROXY' : 'HTTP_PROXY';
  if (!read(name)) return null;
  const host = withoutBrackets(url.hostname).replace(/\.$/, '');
  const exemptions = read('NO_PROXY')
    .toLowerCase()
    .split(/[\s,]+/)
    .filter(Boolean);
  if (isLoopback(host) || exemptions.some((entry) => isExempt(entry, host, portOf(url)))) return null;
  const proxy = parseWebUrl(read(name).includes('://') ? read(name) : `http://${read(name)}`);
  if (!proxy) throw new FetchError('proxy_failed', `${name} is not an http(s) URL`);
  return proxy;
}

export function proxyHeaders({ username, password }: URL): Record<string, string> {
  const credentials = Buffer.from(`${unescapeQuery(username)}:${unescapeQuery(password)}`).toString('base64');
  return username ? { 'proxy-authorization': `Basic ${credentials}` } : {};
}
