import { stateOf } from '../../../net/snapshot/snapshot.ts';
import type { Check } from '../finding.ts';
import type { ServingSubject } from '../subjects.ts';

export const robotsAccessDenied: Check<ServingSubject> = {
  id: 'robots_access_denied',
  severity: 'medium',
  run({ snapshot }) {
    if (stateOf(snapshot) !== 'denied') return null;
    return {
      title: `robots.txt is refused with ${snapshot.status}`,
      effect:
        'A crawler that gets this status assumes that there are no rules, and may fetch everything. A firewall may treat real crawlers differently.',
      fix: 'Serve /robots.txt to everyone, without a login or a bot check.',
    };
  },
};
