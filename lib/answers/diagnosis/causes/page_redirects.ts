import { deadEnd, describeHop, isPermanent, loginRedirect, redirectIn } from '../redirects.ts';
import type { CauseCheck } from '../types.ts';

const PERMANENT = 'The redirect is permanent, so its target is listed in its place.';
const TEMPORARY =
  'The redirect is temporary, which is only a hint: either URL may be listed, with the target’s content.';
const FIX = 'Link to the target, or remove the redirect if this URL should be listed.';

export const pageRedirects: CauseCheck = {
  id: 'page_redirects',
  step: 'status',
  find(subject) {
    const { url, page, tab, leaving, arrival } = subject;
    if (deadEnd(subject) || loginRedirect(subject, url)) return null;
    const refresh = redirectIn(page, url);
    if (refresh?.seconds === null)
      return {
        effect: 'at_risk',
        title: 'It only redirects, by script',
        text: 'Google follows the script, and lists the target in its place. A crawler that runs none gets an empty page.',
        evidence: [`${url} → script → ${refresh.url}`],
        fix: 'Answer 301 with the target’s URL.',
      };
    if (refresh || leaving.length > 0) {
      const isForGood = refresh ? refresh.seconds === 0 : isPermanent(leaving[0]?.status);
      return {
        effect: isForGood ? 'excluded' : 'at_risk',
        title: !refresh && tab.response ? 'Without cookies, it redirects' : 'It redirects',
        text: isForGood ? PERMANENT : TEMPORARY,
        evidence: refresh
          ? [`${url} → refresh after ${refresh.seconds} s → ${refresh.url}`]
          : leaving.map(describeHop),
        fix: FIX,
      };
    }
    if (arrival.length === 0) return null;
    const isVisitors = arrival.some(({ by }) => by);
    return {
      effect: 'note',
      title: 'You were redirected here',
      text: isVisitors
        ? 'A form or a script led you here. Crawlers come straight to this URL.'
        : 'The URL that you asked for is not indexed itself. This diagnosis is of the page that it leads to.',
      evidence: arrival.map(describeHop),
      fix: 'Link to this URL directly.',
    };
  },
};
