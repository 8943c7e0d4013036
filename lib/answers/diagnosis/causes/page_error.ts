import { isSuccess, MOST_PAGE_REDIRECTS } from '../../../net/fetch/resource.ts';
import { headerValue } from '../../../net/fetch/transport.ts';
import { deadEnd, describeHop, loginRedirect } from '../redirects.ts';
import type { CauseCheck } from '../types.ts';
import { refusalOfStrangers } from './login_required.ts';

const DEAD_ENDS = {
  loop: 'It redirects in a loop',
  too_long: `It redirects more than ${MOST_PAGE_REDIRECTS} times`,
  no_target: 'Its redirect names no target',
};

export const pageError: CauseCheck = {
  id: 'page_error',
  step: 'status',
  find(subject) {
    const { page, tab, reply, url } = subject;
    const end = !loginRedirect(subject, url) && deadEnd(subject);
    if (end)
      return {
        effect: 'excluded',
        title: DEAD_ENDS[end.fault],
        text: 'A crawler never reaches a page. Search Console calls this a redirect error.',
        evidence: [...new Set(end.hops.map(describeHop))],
        fix: 'Redirect straight to the final URL, with a Location header.',
      };
    const status = page.response?.status ?? 0;
    if (status < 400 || refusalOfStrangers(subject)) return null;
    const isGone = status === 404 || status === 410;
    const isBusy =
      status === 429 || (status === 503 && headerValue(page.response?.headers ?? [], 'retry-after'));
    if (isBusy || (reply && !isGone && isSuccess(tab.response?.status ?? null)))
      return {
        effect: 'unconfirmed',
        httpStatus: status,
        title: `Our request was answered ${status}`,
        text: `${isBusy ? 'The server asks to be tried again later' : 'Your tab got the page, so this may pass'}, and does not show what a crawler gets.`,
        evidence: [],
        fix: 'Check again later, and look in the access log for what crawlers get.',
      };
    return {
      effect: 'excluded',
      httpStatus: status,
      title: `It answers ${status}`,
      text:
        status >= 500
          ? 'Crawlers ignore the content of such an answer. They try again, and drop the URL if it lasts.'
          : 'Crawlers ignore the content of such an answer, and drop the URL, whatever a visitor sees.',
      evidence: [],
      fix: 'Answer 200 if the page should exist, or redirect to its successor.',
    };
  },
};
