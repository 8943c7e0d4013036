import { type Check, linesOf } from '../../../../answers/findings/finding.ts';
import { count, listOf } from '../../../../base/text/phrases.ts';
import type { AuditSubject } from '../survey.ts';

export const sitemapUrlsDisallowed: Check<AuditSubject> = {
  id: 'sitemap_urls_disallowed',
  severity: 'medium',
  run({ disallowedInSitemaps: found }) {
    if (found.length === 0) return null;
    return {
      title: `robots.txt disallows ${count(found.length, 'URL')} that the sitemaps list`,
      effect: `The sitemaps ask Googlebot to crawl ${listOf(found.map(({ url }) => url))}, but robots.txt blocks it.`,
      fix: 'Take them out of the sitemap, or allow them.',
      lines: linesOf(found.map(({ rule }) => rule)),
    };
  },
};
