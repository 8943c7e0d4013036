import { refreshOf } from '../../signals/links.ts';
import { leavesBy } from '../targets.ts';
import type { CauseCheck } from '../types.ts';

export const pageRedirects: CauseCheck = {
  id: 'page_redirects',
  step: 'status',
  find({ url, page, redirects, check }) {
    // Redirects that lead to no page are `page_error`'s.
    if (!page.response && check?.served?.failure?.kind === 'too_many_redirects') return null;
    const [first] = redirects;
    const leaves = first && leavesBy(redirects, url);
    const refresh = leaves ? null : refreshOf(page, url);
    const hops = redirects.map(
      ({ url: from, status, location }) =>
        `${from} → ${status < 300 ? 'refresh or script' : status} → ${location}`,
    );
    if (!leaves && !refresh) {
      if (!first) return null;
      const text =
        'The URL that you asked for is not indexed itself. This diagnosis is of the page that it leads to.';
      return {
        effect: 'note',
        title: 'You were redirected here',
        text,
        evidence: hops,
        fix: 'Link to this URL directly.',
      };
    }
    const isPermanent = refresh ? refresh.seconds === 0 : first?.status === 301 || first?.status === 308;
    return {
      effect: isPermanent ? 'excluded' : 'at_risk',
      title: 'It redirects',
      text: isPermanent
        ? 'The redirect is permanent, so its target is listed in its place.'
        : 'The redirect is temporary, which is only a hint: either URL may be listed, with the target’s content.',
      evidence: refresh ? [`${url} → refresh after ${refresh.seconds} s → ${refresh.url}`] : hops,
      fix: 'Link to the target, or remove the redirect if this URL should be listed.',
    };
  },
};
