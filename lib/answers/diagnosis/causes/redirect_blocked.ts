import { sameUrl } from '../../../base/url/identity.ts';
import { loginRedirect, redirectIn } from '../redirects.ts';
import { disallowedAmong } from '../targets.ts';
import type { CauseCheck } from '../types.ts';

export const redirectBlocked: CauseCheck = {
  id: 'redirect_blocked',
  step: 'robots',
  find(subject) {
    const { url, page, leaving, arrival, crawler } = subject;
    if (loginRedirect(subject, url)) return null;
    const refresh = redirectIn(page, url);
    const onward = refresh ? [refresh.url] : leaving.map(({ location }) => location);
    const hops = onward.length > 0 ? onward : arrival.filter(({ by }) => !by).map((hop) => hop.url);
    const evidence = disallowedAmong(
      hops.filter((hop) => !sameUrl(hop, url)),
      subject,
      'redirect hop',
    );
    if (evidence.length === 0) return null;
    return {
      effect: refresh ? 'at_risk' : leaving.length > 0 ? 'excluded' : 'note',
      title:
        onward.length > 0 ? 'It redirects to a disallowed URL' : 'A redirect on your way here is disallowed',
      text: `${crawler.token} stops at that hop, so links through it lead nowhere.`,
      evidence,
      fix: 'Allow each hop, or redirect straight to the final URL.',
    };
  },
};
