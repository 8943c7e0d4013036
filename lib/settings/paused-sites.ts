import { portOf } from '../base/url/parse.ts';
import { typedSite } from '../base/url/typed.ts';
import type { Settings } from './settings.ts';

/** People write `.example.com` and `*.example.com` for a site with its subdomains. */
const plainHost = (host: string): string => host.replace(/^\*?\.+/, '').replace(/\.+(?=(?::\d+)?$)/, '');

/** The entries of `pausedSites` that cover a URL. */
export function pausesOf({ pausedSites }: Settings, url: URL): string[] {
  const hosts = [url.hostname, `${url.hostname}:${portOf(url)}`].map(plainHost);
  return pausedSites.filter((site) => hosts.some((host) => `.${host}`.endsWith(`.${plainHost(site)}`)));
}

/** Throws if the text names no site. */
export function pauseSite({ pausedSites }: Settings, typed: string): Partial<Settings> {
  const site = plainHost(typedSite(plainHost(typed.trim())).host);
  return { pausedSites: [...new Set([...pausedSites, site])] };
}

export const resumeSites = ({ pausedSites }: Settings, sites: string[]): Partial<Settings> => ({
  pausedSites: pausedSites.filter((site) => !sites.includes(site)),
});
