import { shareMissing } from '../../../base/text/words.ts';
import { sameUrl } from '../../../base/url/identity.ts';
import { describeFirewall } from '../../../net/fetch/firewalls.ts';
import { isSuccess } from '../../../net/fetch/resource.ts';
import { landingOf, replyTo, wallBefore } from '../crawler-page.ts';
import type { CauseCheck } from '../types.ts';
import { excerptOf } from './content_needs_script.ts';
import { IMPOSTOR_HINT } from './crawler_refused.ts';

const MOST_MISSING = 0.7;

export const crawlerGetsOtherPage: CauseCheck = {
  id: 'crawler_gets_other_page',
  step: 'status',
  isOnRequest: true,
  find({ evidence, crawler, url }) {
    const [ours, theirs] = [evidence?.served, replyTo(evidence, crawler)?.served];
    if (!ours || !theirs || !isSuccess(ours.status) || wallBefore(ours, url)) return null;
    const fix = 'Exempt verified crawlers from the challenge or redirect.';
    const wall = wallBefore(theirs, url);
    if (wall && 'firewall' in wall)
      return isSuccess(theirs.status)
        ? {
            effect: 'unconfirmed',
            title: `${describeFirewall(wall.firewall)} our imitation of ${crawler.token}`,
            text: `It answers ${theirs.status}, with its own page in place of this one. ${IMPOSTOR_HINT}`,
            evidence: [excerptOf(theirs)],
            fix,
          }
        : null;
    const isElsewhere = theirs.redirects.length > 0 && !sameUrl(landingOf(theirs), landingOf(ours));
    // A site may send crawlers a rendered copy, which has more text, never less.
    const isOther =
      isSuccess(theirs.status) && !ours.isShell && shareMissing(ours.text, theirs.text) > MOST_MISSING;
    if (!isElsewhere && !(isOther && sameUrl(landingOf(theirs), landingOf(ours)))) return null;
    return {
      effect: 'at_risk',
      title: `${crawler.token} is sent another page`,
      text: `Under its User-Agent the server ${isElsewhere ? 'leads to another URL' : `answers ${theirs.status}, but without the page’s text`}. ${IMPOSTOR_HINT}`,
      evidence: [isElsewhere ? landingOf(theirs) : excerptOf(theirs)],
      fix,
    };
  },
};
