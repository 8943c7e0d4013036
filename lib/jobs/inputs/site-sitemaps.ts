import { sitemapsOf } from '../../engine/robots/structure.ts';
import type { Referrer } from '../../net/fetch/resource.ts';
import type { Network } from '../../net/fetch/transport.ts';
import type { Snapshot } from '../../net/snapshot/snapshot.ts';
import { NO_SITE, robotsOf } from '../../net/snapshot/snapshot.ts';
import type { UrlBatch } from './batch.ts';
import { readSitemaps, sitemapFetcher } from './sitemap.ts';

/**
 * The URLs in the sitemaps that these versions of a site's robots.txt name, or else in its
 * /sitemap.xml. The site named them, so they may not lead to a private address.
 */
export function readSiteSitemaps(
  files: [Snapshot, ...Snapshot[]],
  network: Network,
  signal: AbortSignal,
): { batches: AsyncIterable<UrlBatch>; namedBy: Referrer } {
  const [{ origin, address }] = files;
  const listed = [...new Set(files.flatMap((file) => sitemapsOf(robotsOf(file))))];
  if (listed.length === 0 && origin === NO_SITE) throw new Error('The draft has no Sitemap line.');
  const namedBy = { url: origin, address };
  const fetch = sitemapFetcher(network, { namedBy, signal });
  return { batches: readSitemaps(listed.length > 0 ? listed : [`${origin}/sitemap.xml`], fetch), namedBy };
}
