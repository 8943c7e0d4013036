import { groupBy } from '../../base/text/group-by.ts';
import { hasWebScheme, originOf, parseWebUrl } from '../../base/url/parse.ts';
import { sitemapsOf } from '../../engine/robots/structure.ts';
import { LOCAL_ORIGIN, robotsOf, type Snapshot } from '../../net/snapshot/snapshot.ts';

const hostOf = (url: string): string => originOf(`${url}/`).replace(/^https?:\/\//, '');

/** Whether two files govern a URL. Files from disk, with no `base`, are taken for those of the host that their Sitemap line or most URLs name. */
export function governedBy(
  files: Snapshot[],
  base: string | undefined,
  urls: readonly string[],
): { hosts: string[]; governs(url: string): boolean } {
  const fetched = files.filter(({ url }) => hasWebScheme(url)).flatMap(({ origin, url }) => [origin, url]);
  const hosts = [...new Set([...fetched, ...(base ? [base] : [])].map(hostOf))];
  if (hosts.length === 0) {
    const named = files.flatMap((file) => sitemapsOf(robotsOf(file))).map((url) => parseWebUrl(url)?.host);
    const listed = [...groupBy(urls, hostOf)]
      .filter(([host]) => host !== hostOf(LOCAL_ORIGIN))
      .sort((a, b) => b[1].length - a[1].length);
    hosts.push(...[(listed.find(([host]) => named.includes(host)) ?? listed[0])?.[0] ?? []].flat());
  }
  return { hosts, governs: (url) => hosts.includes(hostOf(url)) || originOf(url) === LOCAL_ORIGIN };
}
