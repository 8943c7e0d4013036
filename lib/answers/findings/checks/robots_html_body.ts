import type { Check } from '../finding.ts';
import type { ServingSubject } from '../subjects.ts';

export const robotsHtmlBody: Check<ServingSubject> = {
  id: 'robots_html_body',
  severity: 'medium',
  run({ robots }) {
    // A page with no directive at all is `robots_unparseable`.
    if (!robots?.isHtml || robots.unreadable === 'no_directives') return null;
    return {
      title: 'The rules are wrapped in HTML',
      effect:
        'Crawlers obey only the lines that have no markup. A tag on a line hides it, or becomes part of its path.',
      fix: 'Serve the rules as plain text, without any markup.',
      lines: [1],
    };
  },
};
