import { judge } from '../snapshot/verdict.ts';
import { parseWebUrl } from '../url/parse.ts';
import type { ReportInput } from './input.ts';

const RELATIONS = ['nofollow', 'ugc', 'sponsored'];

export const LINK_KINDS = [...RELATIONS, 'disallowed'];

/** Its kinds, joined by spaces; null for an ordinary link. Other sites' files are not fetched for it. */
export function labelLink(
  { snapshot, crawlers: [primary], reading }: ReportInput,
  link: { url: string; rel: string },
): string | null {
  const written = link.rel.toLowerCase().split(/[\s,]+/);
  const kinds = RELATIONS.filter((relation) => written.includes(relation));
  const url = parseWebUrl(link.url);
  if (
    primary &&
    url?.origin === snapshot.origin &&
    judge(snapshot, url, primary, reading).rule?.kind === 'disallow'
  )
    kinds.push('disallowed');
  return kinds.join(' ') || null;
}
