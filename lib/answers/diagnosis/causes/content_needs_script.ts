import { clip } from '../../../base/text/phrases.ts';
import { hasWords, shareMissing } from '../../../base/text/words.ts';
import { isKnownToRender } from '../../../engine/crawlers/purposes.ts';
import type { CauseCheck, Served } from '../types.ts';

export const FEWEST_WORDS = 12;
const MOST_MISSING = 0.6;

/** Whether served HTML lacks the main text on screen. With no screen, whether it is a script and little else. */
export const lacksText = ({ text, isShell, page }: Served, shown: string | undefined): boolean =>
  shown === undefined
    ? isShell
    : Boolean(page?.document?.content?.hasScript) &&
      hasWords(shown, isShell ? 4 : FEWEST_WORDS) &&
      shareMissing(shown, text) > MOST_MISSING;

export const contentNeedsScript: CauseCheck = {
  id: 'content_needs_script',
  step: 'resources',
  needsContent: true,
  find({ reply, tab, crawler, skip }) {
    if (isKnownToRender(crawler)) return null;
    if (!reply?.page) return skip('The served HTML was not read.');
    const shown = tab.document?.content?.text;
    if (!lacksText(reply, shown)) return null;
    const contrast =
      shown === undefined
        ? 'It has a script and almost no text. No script was run, so this is only a hint.'
        : 'Most of the text on screen is not in it.';
    return {
      effect: 'at_risk',
      title: 'Its text needs a script',
      text: `${crawler.token} is not known to run scripts, and so gets only the served HTML. ${contrast}`,
      evidence: [excerptOf(reply)],
      fix: 'Render the content on the server, or at build time.',
    };
  },
};

export const excerptOf = ({ text }: Served): string =>
  clip(text.replaceAll('\n', ' '), 200) || 'No text at all';
