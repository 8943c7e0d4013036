import { isSuccess } from '../../fetch/resource.ts';
import { clip } from '../../text/phrases.ts';
import type { CauseCheck, Served } from '../types.ts';
import { shareMissing } from '../words.ts';
import { IMPOSTOR_HINT } from './crawler_refused.ts';

const CHALLENGE =
  /just a moment|checking your browser|verify (?:that )?you are (?:a )?human|are you a (?:robot|human)|captcha|access denied|request (?:was )?blocked/i;
const MOST_MISSING = 0.7;

export const crawlerGetsOtherPage: CauseCheck = {
  id: 'crawler_gets_other_page',
  step: 'status',
  isOnRequest: true,
  find({ check, crawler }) {
    const [ours, theirs] = [check?.served, check?.asCrawler.get(crawler.token)?.served];
    if (!ours || !theirs || !isSuccess(ours.status)) return null;
    const landing = ({ redirects, url }: Served): string => redirects.at(-1)?.location ?? url;
    const isElsewhere = landing(theirs) !== landing(ours);
    // A site may send crawlers a rendered copy, which has more text, never less.
    const isOther =
      (CHALLENGE.test(theirs.text.slice(0, 1000)) && !CHALLENGE.test(ours.text)) ||
      shareMissing(ours.text, theirs.text) > MOST_MISSING;
    if (!isElsewhere && !(isSuccess(theirs.status) && isOther)) return null;
    return {
      effect: 'at_risk',
      title: `${crawler.token} is sent another page`,
      text: `Under its User-Agent the server ${isElsewhere ? 'leads to another URL' : `answers ${theirs.status}, but without the page’s text, as a challenge does`}. ${IMPOSTOR_HINT}`,
      evidence: [isElsewhere ? landing(theirs) : clip(theirs.text, 200) || 'No text at all'],
      fix: 'Exempt verified crawlers from the challenge or redirect.',
    };
  },
};
