import type { CauseCheck } from '../types.ts';

/** What Googlebot reads of a page, uncompressed. A full check reads as much. */
export const PAGE_BYTES = 2 * 1024 * 1024;

export const pageTooLarge: CauseCheck = {
  id: 'page_too_large',
  step: 'resources',
  isOnRequest: true,
  needsContent: true,
  find({ check, crawler, skip }) {
    if (!check?.served?.isOverLimit) return null;
    if (!crawler.token.startsWith('Googlebot'))
      return skip(`The page is over 2 MB, and no limit is known for ${crawler.token}.`);
    return {
      effect: 'at_risk',
      title: 'It is over 2 MB',
      text: 'Googlebot reads the first 2 MB of a page, uncompressed. Text and links after that are lost.',
      evidence: [],
      fix: 'Move inline scripts, styles and images into files, or split the page.',
    };
  },
};
