import { quote } from '../../../base/text/phrases.ts';
import { parseWebUrl } from '../../../base/url/parse.ts';
import { type Check, linesOf } from '../finding.ts';
import type { FileSubject } from '../subjects.ts';

export const sitemapRelative: Check<FileSubject> = {
  id: 'sitemap_relative',
  severity: 'low',
  run({ robots, oddLines }) {
    const reported = new Set(linesOf(oddLines));
    const found = robots.directives.filter(
      ({ key, value, line }) => key === 'sitemap' && value && !reported.has(line) && !parseWebUrl(value),
    );
    if (!found[0]) return null;
    return {
      title: 'A sitemap is not a full URL',
      effect: `Crawlers may ignore ${quote(found[0].value)}, so they may never see the sitemap.`,
      fix: 'Write it out, starting with https:// and the host.',
      lines: linesOf(found),
    };
  },
};
