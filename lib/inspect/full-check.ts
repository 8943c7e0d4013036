import pMap from 'p-map';
import type { KnownCrawler } from '../crawlers/types.ts';
import { userAgentOf } from '../crawlers/user-agent.ts';
import { canonicalTargets, hreflangTargets } from '../diagnosis/targets.ts';
import type { FullCheck, Served } from '../diagnosis/types.ts';
import type { Referrer } from '../fetch/resource.ts';
import { isSuccess } from '../fetch/resource.ts';
import { refreshOf } from '../signals/links.ts';
import type { Page } from '../signals/page.ts';
import { UNSEEN_PAGE } from '../signals/page.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';
import { originOf, parseWebUrl, withoutFragment } from '../url/parse.ts';
import type { Disguise, Visitor } from './visitor.ts';

const MOST_TARGETS = 12;
const MOST_ORIGINS = 20;
const AT_ONCE = 3;

export interface CheckRequest {
  url: string;
  /** The page as it is open in a browser, with its text. */
  rendered?: { page: Page; text: string | null };
  disguises: Disguise[];
  /** The site that named the URL, unless the user did. */
  namedBy?: Referrer;
  onProgress?: (doing: string, share: number) => void;
}

export const disguiseOf = (crawler: KnownCrawler, userAgent = userAgentOf(crawler)): Disguise[] =>
  crawler.fetches ? [{ crawler, userAgent }] : [];

/** Makes the requests that the causes marked `isOnRequest` need. It rejects only if it is cancelled. */
export async function runFullCheck(
  { url, rendered, disguises, namedBy, onProgress }: CheckRequest,
  visitor: Visitor,
): Promise<{ snapshot: Snapshot; check: FullCheck }> {
  const { origin } = new URL(url);
  onProgress?.('Fetching the page', 0);
  const snapshot = await visitor.robots(origin, namedBy);
  const site = { url: origin, address: snapshot.address };
  const served = await visitor.page(withoutFragment(url), namedBy);

  const asCrawler: FullCheck['asCrawler'] = new Map();
  for (const as of disguises) {
    onProgress?.(`Asking as ${as.crawler.token}`, 0.2);
    asCrawler.set(as.crawler.token, {
      snapshot: await visitor.robots(origin, namedBy, as),
      served: await visitor.page(withoutFragment(url), namedBy, as),
      isMadeUp: !as.crawler.userAgent && as.userAgent === userAgentOf(as.crawler),
    });
  }

  const page = rendered?.page ?? served?.page ?? UNSEEN_PAGE;
  const pageUrl = rendered ? url : (served?.url ?? url);
  const wanted = served
    ? [refreshOf(page, pageUrl)?.url ?? [], canonicalTargets(page, pageUrl), hreflangTargets(page, pageUrl)]
        .flat()
        .slice(0, MOST_TARGETS)
    : [];
  const hops = (page.response ?? served)?.redirects.flatMap((hop) => [hop.url, hop.location]) ?? [];
  const named = served
    ? [...hops, ...wanted, ...(page.document?.resources ?? []).map((resource) => resource.url)]
    : [];
  const origins = [...new Set(named.flatMap((each) => parseWebUrl(each)?.origin ?? []))]
    .filter((each) => each !== origin)
    .slice(0, MOST_ORIGINS);

  onProgress?.('Reading other sites’ robots.txt', 0.4);
  const files = await pMap(origins, async (each) => [each, await visitor.robots(each, site)] as const, {
    concurrency: AT_ONCE,
  });
  onProgress?.('Fetching canonical and hreflang targets', 0.6);
  const targets = new Map<string, Served>();
  for (const target of wanted) {
    const found = await visitor.page(target, site);
    if (found) targets.set(target, found);
  }

  onProgress?.('Reading sitemaps', 0.8);
  const home = files.find(([each]) => each === originOf(pageUrl))?.[1] ?? snapshot;
  const { urls, ...sitemaps } = isSuccess(served?.status ?? null)
    ? await visitor.sitemaps(home)
    : { urls: new Set(), files: 0, problem: 'the page was not fetched' };
  const sitemap = { ...sitemaps, isListed: urls.has(withoutFragment(pageUrl)) };
  return {
    snapshot,
    check: {
      served,
      asCrawler,
      renderedText: rendered?.text ?? null,
      files: new Map(files),
      targets,
      sitemap,
    },
  };
}
