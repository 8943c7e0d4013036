import { type Check, linesOf } from '../finding.ts';
import type { FileSubject } from '../subjects.ts';

export const noindexInRobots: Check<FileSubject> = {
  id: 'noindex_in_robots',
  severity: 'medium',
  run({ robots }) {
    const found = robots.directives.filter(({ key, value }) => key === 'noindex' && value);
    if (found.length === 0) return null;
    return {
      title: '“Noindex:” does nothing in robots.txt',
      effect: 'Google stopped reading it in September 2019. It keeps no page out of search results.',
      fix: 'Put noindex in each page’s robots meta tag or X-Robots-Tag header, and let crawlers fetch the page.',
      lines: linesOf(found),
    };
  },
};
