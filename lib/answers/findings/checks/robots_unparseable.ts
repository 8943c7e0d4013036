import { hasOnlyComments } from '../../../engine/robots/source.ts';
import type { Check } from '../finding.ts';
import type { ServingSubject } from '../subjects.ts';

export const robotsUnparseable: Check<ServingSubject> = {
  id: 'robots_unparseable',
  severity: 'medium',
  run({ robots }) {
    if (robots?.unreadable !== 'no_directives' || robots.source.utf16Text !== null || robots.isRtf)
      return null;
    if (hasOnlyComments(robots.source)) return null;
    return {
      title: robots.isHtml ? 'robots.txt is a web page' : 'robots.txt has no line that crawlers understand',
      effect: 'Crawlers find no rule in it, so they may fetch every page.',
      fix: 'Serve plain text with User-agent and Disallow lines at /robots.txt, or answer 404 there.',
    };
  },
};
