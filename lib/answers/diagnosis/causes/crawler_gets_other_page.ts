import { hasWords, shareMissing } from '../../../base/text/words.ts';
import { samePath, sameUrl } from '../../../base/url/identity.ts';
import { isSuccess } from '../../../net/fetch/resource.ts';
import type { Served } from '../../page/page.ts';
import { landingOf, replyTo, wallBefore } from '../crawler-page.ts';
import type { CauseCheck } from '../types.ts';

const MOST_MISSING = 0.7;
const MOST_MISSING_ELSEWHERE = 0.3;
const NOTICE_WORDS = 20;

/** A site may send crawlers a rendered copy, which has more text, never less. In a shell's place it may send a notice without the script. */
export const isAnotherPage = (ours: Served, theirs: Served): boolean =>
  ours.isShell
    ? !theirs.page?.document?.content?.hasScript && !hasWords(theirs.text ?? '', NOTICE_WORDS)
    : shareMissing(ours.text ?? '', theirs.text ?? '') > MOST_MISSING;

const mainTextOf = ({ page }: Served): string => page?.document?.content?.text ?? '';

/** Another address of the same page does not count, as with a session id or a mobile site. */
export function isSentElsewhere(ours: Served, theirs: Served): boolean {
  const [own, other] = [landingOf(ours), landingOf(theirs)];
  if (theirs.redirects.length === 0 || sameUrl(other, own)) return false;
  const hasSameText =
    mainTextOf(ours) !== '' && shareMissing(mainTextOf(ours), mainTextOf(theirs)) < MOST_MISSING_ELSEWHERE;
  return theirs.status !== ours.status || !(samePath(other, own) || hasSameText);
}

export const crawlerGetsOtherPage: CauseCheck = {
  id: 'crawler_gets_other_page',
  step: 'status',
  needs: ['asCrawler'],
  uses: ['text'],
  find({ evidence, crawler, url }) {
    const [ours, theirs] = [evidence?.served, replyTo(evidence, crawler)?.served];
    if (!ours || !theirs || !isSuccess(ours.status) || wallBefore(ours, url)) return null;
    const [{ status, text = '' }, wall] = [theirs, wallBefore(theirs, url)];
    if (wall && 'firewall' in wall)
      return isSuccess(status)
        ? { code: 'crawler_challenged', effect: 'unconfirmed', firewall: wall.firewall, status, text }
        : null;
    if (isSentElsewhere(ours, theirs))
      return { code: 'crawler_sent_elsewhere', effect: 'at_risk', to: landingOf(theirs) };
    // Only we were sent on.
    if (theirs.redirects.length === 0 && !sameUrl(theirs.url, landingOf(ours))) return null;
    const isLess = isSuccess(status) && isAnotherPage(ours, theirs);
    return isLess ? { code: 'crawler_sent_less', effect: 'at_risk', status, text } : null;
  },
};
