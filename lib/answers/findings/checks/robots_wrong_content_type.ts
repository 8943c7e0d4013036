import { quote } from '../../../base/text/phrases.ts';
import { headerValue } from '../../../net/fetch/transport.ts';
import type { Check } from '../finding.ts';
import type { ServingSubject } from '../subjects.ts';

export const robotsWrongContentType: Check<ServingSubject> = {
  id: 'robots_wrong_content_type',
  severity: 'low',
  run({ snapshot, robots }) {
    const type = headerValue(snapshot.headers, 'content-type');
    if (!robots?.directives.length || robots.isHtml || /^\s*text\/plain\b/i.test(type ?? '')) return null;
    return {
      title: type ? `robots.txt is served as ${quote(type)}` : 'robots.txt is served without a content type',
      effect: 'The standard requires text/plain. Google reads the file anyway, but other crawlers may not.',
      fix: 'Send “Content-Type: text/plain; charset=utf-8”.',
    };
  },
};
