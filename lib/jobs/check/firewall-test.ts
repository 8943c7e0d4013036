import { isAnotherPage, isSentElsewhere } from '../../answers/diagnosis/causes/crawler_gets_other_page.ts';
import { gotPage, wallBefore } from '../../answers/diagnosis/crawler-page.ts';
import { lacksText } from '../../answers/diagnosis/lacks-text.ts';
import type { FirewallResult } from '../../answers/diagnosis/types.ts';
import type { Served } from '../../answers/page/page.ts';
import { firewallIn } from '../../answers/page/walls.ts';
import { originOf, withoutFragment } from '../../base/url/parse.ts';
import { crawlerNamed, OWN_TOKEN } from '../../engine/crawlers/lookup.ts';
import { fetchersOf, PRODUCTS } from '../../engine/crawlers/products.ts';
import { AI_USES } from '../../engine/crawlers/purposes.ts';
import { BROWSER_USER_AGENT } from '../../engine/crawlers/user-agent-strings.ts';
import { firewallOf } from '../../net/fetch/firewalls.ts';
import { isSuccess } from '../../net/fetch/resource.ts';
import { wasNotRequested } from '../../net/snapshot/state.ts';
import { judge } from '../../net/snapshot/verdict.ts';
import type { Disguise } from './visitor.ts';
import { disguiseOf, type Visitor } from './visitor.ts';

/** Each once, the main products' first. */
const DISGUISES = [
  ...new Set(PRODUCTS.flatMap((product) => AI_USES.flatMap((use) => fetchersOf(product, use)))),
].flatMap((crawler) => disguiseOf(crawler));

const AS_BROWSER: Disguise = { crawler: crawlerNamed(OWN_TOKEN), userAgent: BROWSER_USER_AGENT };

/** A firewall that answers for robots.txt too shuts the crawler out before it asks for a page. */
async function refusalOfFile(url: string, visitor: Visitor, as: Disguise): Promise<FirewallResult | null> {
  const published = await visitor.robots(originOf(url));
  if (judge(published, url, as.crawler).outcome !== 'allowed') return null;
  const copy = await visitor.robots(originOf(url), undefined, as);
  if (isSuccess(copy.status)) return null;
  const isAsOurs = copy.status === published.status;
  const result =
    copy.failure && (isAsOurs || wasNotRequested(copy.failure.kind))
      ? 'failed'
      : isAsOurs
        ? 'no_page'
        : 'refused';
  return {
    token: as.crawler.token,
    result,
    vendor: firewallOf(copy)?.vendor ?? null,
    status: copy.status,
    hasText: null,
  };
}

const areAlike = (ours: Served, theirs: Served): boolean =>
  ours.status === theirs.status &&
  (theirs.redirects.length > 0 ? !isSentElsewhere(ours, theirs) : ours.redirects.length === 0);

/** Without a reply of our own to compare with, no answer or a 404 is no sign of a firewall. */
function resultOf(
  theirs: Served,
  ours: Served | null,
  url: string,
): Pick<FirewallResult, 'result' | 'vendor'> {
  const firewall = theirs.page && firewallIn(theirs.page);
  if (firewall)
    return { result: firewall.action === 'block' ? 'refused' : 'challenged', vendor: firewall.vendor };
  const isAsOurs = ours ? areAlike(ours, theirs) : theirs.status === null || theirs.status === 404;
  // A firewall may just drop the connection.
  const hasFailed = theirs.failure && (isAsOurs || wasNotRequested(theirs.failure.kind));
  const got = isAsOurs ? gotPage({ ...theirs, redirects: [] }, theirs.url) : gotPage(theirs, url);
  const isComparable = ours && (isAsOurs ? !wallBefore(ours, url) : gotPage(ours, url));
  if (got && isComparable && isAnotherPage(ours, theirs)) return { result: 'other_page', vendor: null };
  return { result: got ? 'let_in' : hasFailed ? 'failed' : isAsOurs ? 'no_page' : 'refused', vendor: null };
}

/**
 * Requests a page as each AI product's crawler, unless robots.txt disallows it for that one.
 * `shown` is the main text on the visitor's screen, if the page is open.
 */
export async function* testFirewall(
  address: string,
  visitor: Visitor,
  shown?: string,
  onProgress?: (doing: string, share: number) => void,
): AsyncGenerator<FirewallResult> {
  const url = withoutFragment(address);
  // A firewall may refuse our own name as it does a crawler's, or see through our imitation of a browser.
  const own = await visitor.page(url);
  const asBrowser = await visitor.page(url, undefined, AS_BROWSER);
  const ours = gotPage(asBrowser, url) ? asBrowser : own;
  for (const [index, as] of DISGUISES.entries()) {
    const { token } = as.crawler;
    onProgress?.(`Asking as ${token}`, index / DISGUISES.length);
    const theirs = await visitor.page(url, undefined, as);
    if (!theirs) {
      const refusal = await refusalOfFile(url, visitor, as);
      if (refusal) yield refusal;
      continue;
    }
    const { result, vendor } = resultOf(theirs, ours, url);
    const hasText = result === 'let_in' ? !lacksText(theirs, shown) : null;
    yield { token, result, vendor, status: theirs.status, hasText };
  }
}
