import { refreshOf } from '../../signals/links.ts';
import { withoutFragment } from '../../url/parse.ts';
import { disallowedAmong, leavesBy } from '../targets.ts';
import type { CauseCheck } from '../types.ts';

export const redirectBlocked: CauseCheck = {
  id: 'redirect_blocked',
  step: 'robots',
  find(subject) {
    const { url, page, redirects, crawler } = subject;
    const refresh = refreshOf(page, url);
    const hops = [...redirects.flatMap((hop) => [hop.url, hop.location]), ...(refresh ? [refresh.url] : [])];
    const evidence = disallowedAmong(
      hops.filter((hop) => withoutFragment(hop) !== withoutFragment(url)),
      subject,
      'redirect hop',
    );
    if (evidence.length === 0) return null;
    return {
      effect: leavesBy(redirects, url) ? 'excluded' : 'at_risk',
      title: 'A redirect on the way is disallowed',
      text: `${crawler.token} stops at that hop, so links through it lead nowhere.`,
      evidence,
      fix: 'Allow each hop, or redirect straight to the final URL.',
    };
  },
};
