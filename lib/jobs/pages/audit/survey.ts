import type { Thresholds } from '../../../answers/findings/subjects.ts';
import { crawlerNamed } from '../../../engine/crawlers/lookup.ts';
import { sitemapsOf } from '../../../engine/robots/structure.ts';
import type { Rule } from '../../../engine/robots/types.ts';
import { FetchError } from '../../../net/fetch/failure.ts';
import { describeFailure } from '../../../net/fetch/failure-wording.ts';
import type { Fetched } from '../../../net/fetch/resource.ts';
import { robotsOf, type Snapshot } from '../../../net/snapshot/snapshot.ts';
import { judge } from '../../../net/snapshot/verdict.ts';
import { readSitemaps, SITEMAP_REQUEST } from '../../inputs/sitemap.ts';
import type { Visitor } from '../visitor.ts';
import { domainOf } from './gate.ts';

/** What was learnt of a cleared site. Null stands for "not found out". */
export interface Survey {
  page: Fetched;
  snapshot: Snapshot;
  /** For a page served over http: whether the host has https at all. */
  hasHttps: boolean | null;
  /** An http URL that answered with content, and no redirect to https. */
  plainHttpUrl: string | null;
  /** The apex for a www host, or the reverse, if it answers 200 itself. */
  otherHostUrl: string | null;
  sitemaps: { url: string; urls: number }[];
  disallowedInSitemaps: { url: string; rule: Rule }[];
  /** Checks that could not be made, and why. */
  skipped: { url: string; reason: string }[];
}

export interface AuditThresholds extends Thresholds {
  /** This many hops, or more, are a long chain. */
  longRedirectChain: number;
}

export type AuditSubject = Survey & { thresholds: AuditThresholds };

export async function surveySite(page: Fetched, visitor: Visitor, maxPages: number): Promise<Survey> {
  const { origin, hostname, protocol, port } = new URL(page.url);
  const domain = domainOf(hostname);
  const snapshot = await visitor.robots(origin);
  const survey: Survey = {
    page,
    snapshot,
    hasHttps: true,
    plainHttpUrl: null,
    otherHostUrl: null,
    sitemaps: [],
    disallowedInSitemaps: [],
    skipped: [],
  };
  const skip = (url: string, reason: string): null => {
    survey.skipped.push({ url, reason });
    return null;
  };
  if (snapshot.failure?.kind === 'refused') skip(`${origin}/robots.txt`, describeFailure(snapshot.failure));

  let pages = 1;
  async function staysWithin({ hostname }: URL, isFirst: boolean): Promise<void> {
    if (domainOf(hostname) !== domain) throw new FetchError('outside_domain', hostname, domain);
    if (isFirst && pages++ >= maxPages) throw new FetchError('page_limit', maxPages);
  }

  /** Where the URL ends up, if that answers 200. No body is read. */
  async function landing(url: string): Promise<URL | null> {
    const { status, failure, url: last } = await visitor.fetch({ url, maxBytes: 0, beforeHop: staysWithin });
    // A host or port that does not answer is itself the answer.
    if (failure && failure.kind !== 'network') return skip(url, describeFailure(failure));
    return status === 200 ? new URL(last) : null;
  }

  if (protocol === 'http:') {
    // On a port of its own, a site has no https version to look for.
    const secure = port ? null : await visitor.robots(`https://${hostname}`);
    survey.hasHttps =
      secure?.failure?.kind === 'refused'
        ? skip(`https://${hostname}/`, describeFailure(secure.failure))
        : !!secure && !secure.failure && secure.url.startsWith('https:');
    survey.plainHttpUrl = page.url;
  } else if (!port && !page.redirects.some(({ url }) => url.startsWith(`http://${hostname}/`))) {
    const plain = await landing(`http://${hostname}/`);
    survey.plainHttpUrl = plain?.protocol === 'http:' ? plain.href : null;
  }

  const otherHost = hostname === domain ? `www.${domain}` : hostname === `www.${domain}` ? domain : null;
  if (otherHost && page.status === 200 && /\.\D+$/.test(domain)) {
    const landed = await landing(`${origin.replace(hostname, otherHost)}/`);
    survey.otherHostUrl = landed?.hostname === otherHost ? landed.href : null;
  }

  const googlebot = crawlerNamed('Googlebot');
  const fetchSitemap = (url: string): Promise<Fetched> =>
    visitor.fetch({ ...SITEMAP_REQUEST, url, beforeHop: staysWithin });
  for await (const { sitemap, urls, skipped, warning, problem } of readSitemaps(
    sitemapsOf(robotsOf(snapshot)),
    fetchSitemap,
  )) {
    if (problem) skip(sitemap, problem);
    if (warning) skip(sitemap, 'it has unclosed tags, so crawlers may reject it');
    if (!problem || urls.length > 0) survey.sitemaps.push({ url: sitemap, urls: urls.length });
    const own = urls.filter((url) => url.startsWith(`${origin}/`));
    const unjudged = urls.length - own.length + skipped.length - (problem ? 1 : 0);
    if (unjudged > 0) skip(sitemap, `${unjudged} of its entries are not URLs on ${origin}`);
    for (const url of own) {
      const { rule } = judge(snapshot, url, googlebot);
      if (rule?.kind === 'disallow') survey.disallowedInSitemaps.push({ url, rule });
    }
  }
  return survey;
}
