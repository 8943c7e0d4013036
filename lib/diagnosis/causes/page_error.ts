import { describeFailure } from '../../fetch/failure-wording.ts';
import type { CauseCheck } from '../types.ts';

export const pageError: CauseCheck = {
  id: 'page_error',
  step: 'status',
  find({ page: { response }, check }) {
    const failure = response ? null : check?.served?.failure;
    if (failure?.kind === 'too_many_redirects')
      return {
        effect: 'unconfirmed',
        title: 'It redirects too often',
        text: `The request was given up because ${describeFailure(failure)}.`,
        evidence: [],
        fix: 'Redirect straight to the final URL, and remove any loop.',
      };
    if (!response || response.status < 400) return null;
    const isPassing = response.status >= 500 || response.status === 429;
    return {
      effect: 'excluded',
      httpStatus: response.status,
      title: `It answers ${response.status}`,
      text: isPassing
        ? 'Crawlers ignore the content of such an answer. They try again, and drop the URL if it lasts.'
        : 'Crawlers ignore the content of such an answer, and drop the URL, whatever a visitor sees.',
      evidence: [],
      fix: 'Answer 200 if the page should exist, or redirect to its successor.',
    };
  },
};
