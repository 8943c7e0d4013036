import { homeReachedFrom } from '../../answers/diagnosis/causes/soft_404.ts';
import { CAUSES } from '../../answers/diagnosis/causes.ts';
import { landingOf } from '../../answers/diagnosis/crawler-page.ts';
import { diagnoseInCodes } from '../../answers/diagnosis/diagnose.ts';
import { redirectIn } from '../../answers/diagnosis/redirects.ts';
import type { Diagnosis } from '../../answers/diagnosis/types.ts';
import { inWords } from '../../answers/diagnosis/wording/in-words.ts';
import type { SiteEvidence } from '../../answers/site/evidence.ts';
import type { CheckedPage } from '../../answers/site/page.ts';
import { pageOf, worstOf } from '../../answers/site/page.ts';
import { groupBy } from '../../base/text/group-by.ts';
import { originOf } from '../../base/url/parse.ts';
import type { KnownCrawler } from '../../engine/crawlers/types.ts';
import type { ReadingName } from '../../engine/robots/types.ts';
import type { Clock } from '../../net/fetch/transport.ts';
import type { Snapshot } from '../../net/snapshot/snapshot.ts';
import type { Crawl, Visit } from './crawl.ts';
import { isFull, isSubject, servedAt } from './crawl.ts';
import { evidenceOf } from './evidence.ts';
import { gapsOf, whyLinksAreMissed } from './gaps.ts';
import { graphOf } from './graph.ts';
import { listPlan, sitePlan } from './plan.ts';
import { wasteIn } from './trap-rules.ts';
import { trappedIn } from './traps.ts';

const BREATH_MS = 30;
const MOST_SHARED = 1000;

export interface Judge {
  /** A page's row is that of the crawler which fares worst. */
  crawlers: readonly KnownCrawler[];
  reading: ReadingName | null;
  clock: Pick<Clock, 'now'>;
  /** To judge an origin by another file than the one that was obeyed. */
  files?: ReadonlyMap<string, Snapshot>;
  /** Is awaited now and then, so that a screen can paint and Ctrl-C is heard. */
  breathe?: () => Promise<void>;
}

type Judged = { token: string; diagnosis: Diagnosis };

/** The diagnoses that rest on one visit alone. They hold for as long as the judge and the sitemaps stay the same. */
export type Diagnoses = WeakMap<Visit, Judged>;

function redirectTargetOf(crawl: Crawl, id: number): string | null {
  const served = servedAt(crawl, id);
  if (served?.redirects.length) return landingOf(served);
  const page = served && pageOf({ served });
  return (page && redirectIn(page, served.url)?.url) || null;
}

/** Gives each URL that was visited the one diagnosis, and adds what only the whole crawl shows. */
export async function diagnoseCrawl(live: Crawl, judge: Judge, known?: Diagnoses): Promise<SiteEvidence> {
  const { crawlers, reading, clock, breathe } = judge;
  // The crawl may go on meanwhile.
  const crawl = { ...live, urls: [...live.urls], visits: [...live.visits] };
  const files = new Map([...crawl.files, ...(judge.files ?? [])]);
  const [allFiles, plan, graph, isTrapped] = [
    [...files.values()],
    (crawl.home ? sitePlan : listPlan)(0),
    graphOf(crawl),
    trappedIn(crawl),
  ];
  const homeReachedAt = (id: number): string | null =>
    homeReachedFrom(crawl.urls[id] as string, servedAt(crawl, id));

  const sentHome = groupBy(
    crawl.visits.flatMap((visit, id) => (visit?.served?.redirects.length && isSubject(crawl, id) ? id : [])),
    homeReachedAt,
  );
  const alike = new Map<string, Judged>();
  const now = clock.now();

  function judged(id: number, url: string, visit: Visit): Judged {
    const evidence = evidenceOf(crawl, id, plan, allFiles);
    const home = visit.served?.redirects.length && homeReachedAt(id);
    if (home) evidence.sentHome = sentHome.get(home)?.length;
    const input = { url, snapshot: files.get(originOf(url)) as Snapshot, reading, now, evidence };
    const { crawler, diagnosis } = worstOf(
      crawlers.map((each) => ({ crawler: each, diagnosis: diagnoseInCodes(input, each, CAUSES) })),
    );
    // Most pages have the same diagnosis, which then needs its words only once.
    const key = crawler.token + JSON.stringify(diagnosis);
    const result = alike.get(key) ?? { token: crawler.token, diagnosis: inWords(diagnosis, crawler) };
    if (alike.size < MOST_SHARED) alike.set(key, result);
    const isSettled =
      visit.served &&
      visit.named.length === 0 &&
      !diagnosis.unchecked.some(({ code }) => code === 'made_up_not_fetched');
    if (isSettled && evidence.madeUp?.home !== null) known?.set(visit, result);
    return result;
  }

  const byId = new Map<number, CheckedPage>();
  let [waiting, breathedAt] = [0, now];
  for (const [id, url] of crawl.urls.entries()) {
    const visit = crawl.visits[id];
    if (!isSubject(crawl, id)) continue;
    if (!visit) {
      if (!isTrapped(id)) waiting++;
      continue;
    }
    if (breathe && clock.now() - breathedAt > BREATH_MS) breathedAt = await breathe().then(clock.now);
    const depth = graph.depths[id] as number;
    const { token, diagnosis } = known?.get(visit) ?? judged(id, url, visit);
    byId.set(id, {
      url,
      token,
      diagnosis,
      served: visit.served,
      redirectsTo: diagnosis.status === 'indexable' ? null : redirectTargetOf(crawl, id),
      hops: visit.served?.redirects.length ? servedAt(crawl, id)?.redirects : undefined,
      namesOthers: visit.named.length > 0,
      isGiven: crawl.given.has(id),
      isUnreached: crawl.unreached?.has(id),
      brokenAssets: visit.brokenAssets,
      privateLinks: visit.privateLinks,
      status: visit.served?.status ?? null,
      depth: depth < 0 ? null : depth,
      isListed: crawl.listed.has(id),
      inlinks: graph.inlinks[id] as number,
      linkedFrom: graph.sourcesOf(id),
    });
  }
  const [{ home, sitemaps }, pages] = [crawl, [...byId.values()]];
  const missedLinks = whyLinksAreMissed(crawl, pages, waiting, graph.inlinks);
  const hasAllSitemaps = home === null || (sitemaps?.every(({ problem }) => !problem) ?? false);
  return {
    home,
    pages,
    waiting,
    sitemaps: sitemaps ?? [],
    waste: home ? wasteIn(crawl, byId) : [],
    hasAllLinks: missedLinks === null,
    isWhole: waiting === 0 && hasAllSitemaps && !isFull(crawl) && !crawl.hasUncheckedAssets,
    gaps: gapsOf(crawl, missedLinks, waiting),
    file: home ? files.get(originOf(home)) : undefined,
  };
}
