import { describeProblem } from '../../../net/fetch/failure-wording.ts';
import { stateOf } from '../../../net/snapshot/snapshot.ts';
import { isUnreachable } from '../../../net/snapshot/state.ts';
import type { Check } from '../finding.ts';
import type { ServingSubject } from '../subjects.ts';

export const robotsUnreachable: Check<ServingSubject> = {
  id: 'robots_unreachable',
  severity: 'high',
  run({ snapshot }) {
    if (!isUnreachable(stateOf(snapshot))) return null;
    const cause = describeProblem(snapshot);
    const who = snapshot.status === 429 ? 'Google stops' : 'Google and other careful crawlers stop';
    return {
      title: 'robots.txt cannot be reached',
      effect: `The server gave no file: ${cause}. If this happens to crawlers too, ${who} fetching the whole site.`,
      fix: 'Make /robots.txt answer 200, or 404 if there is no file, even during maintenance or under load.',
    };
  },
};
