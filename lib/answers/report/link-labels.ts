import { count, formatNumber } from '../../base/text/phrases.ts';
import { parseWebUrl } from '../../base/url/parse.ts';
import type { KnownCrawler } from '../../engine/crawlers/types.ts';
import type { ReadingName } from '../../engine/robots/types.ts';
import { hasFailed, type Snapshot } from '../../net/snapshot/snapshot.ts';
import { judge } from '../../net/snapshot/verdict.ts';
import type { ReportInput } from './input.ts';

const RELATIONS = ['nofollow', 'ugc', 'sponsored'];

const LINK_KINDS = [...RELATIONS, 'disallowed'];

/** Its kinds, joined by spaces; null for an ordinary link. Other sites' files are not fetched for it. */
export function labelLink(
  snapshot: Snapshot,
  primary: KnownCrawler,
  reading: ReadingName | null,
  link: { url: string; rel: string },
): string | null {
  const written = link.rel.toLowerCase().split(/[\s,]+/);
  const kinds = RELATIONS.filter((relation) => written.includes(relation));
  const url = parseWebUrl(link.url);
  if (url?.origin === snapshot.origin && judge(snapshot, url, primary, reading).rule?.kind === 'disallow')
    kinds.push('disallowed');
  return kinds.join(' ') || null;
}

export function describeOutlines(labels: string[], { snapshot }: ReportInput): string {
  const kinds = LINK_KINDS.flatMap((kind) => {
    const amount = labels.filter((label) => label.includes(kind)).length;
    return amount > 0 ? [`${formatNumber(amount)} ${kind}`] : [];
  });
  const tally = labels.length > 0 ? `${count(labels.length, 'link')} outlined: ${kinds.join(', ')}.` : '';
  return hasFailed(snapshot)
    ? `robots.txt could not be read, so no link was judged by it. ${tally}`
    : tally || 'No link needs an outline.';
}
