import type { CauseCheck } from '../types.ts';

/** What Googlebot reads of a page, uncompressed. A full check reads as much. */
export const PAGE_BYTES = 2 * 1024 * 1024;

export const pageTooLarge: CauseCheck = {
  id: 'page_too_large',
  step: 'resources',
  needsContent: true,
  find({ reply, crawler, skip }) {
    if (!reply?.overLimit) return null;
    if (!crawler.token.startsWith('Googlebot'))
      return skip(`The page is over 2 MB, and no limit is known for ${crawler.token}.`);
    const isContentRead = reply.overLimit === 'after_content';
    return {
      effect: isContentRead ? 'note' : 'at_risk',
      title: 'It is over 2 MB',
      text: `Googlebot reads the first 2 MB of a page, uncompressed. ${isContentRead ? 'The main content ends before that, but links after it' : 'Text and links after that'} are lost.`,
      evidence: [],
      fix: 'Move inline scripts, styles and images into files, or split the page.',
    };
  },
};
