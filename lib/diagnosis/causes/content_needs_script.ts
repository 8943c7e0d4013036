import { isKnownToRender } from '../../crawlers/purposes.ts';
import { isSuccess } from '../../fetch/resource.ts';
import { clip } from '../../text/phrases.ts';
import type { CauseCheck, Served } from '../types.ts';
import { shareMissing, wordsOf } from '../words.ts';

const FEWEST_WORDS = 12;
const MOST_MISSING = 0.6;

export const contentNeedsScript: CauseCheck = {
  id: 'content_needs_script',
  step: 'resources',
  isOnRequest: true,
  needsContent: true,
  find({ check, crawler }) {
    // A site may send crawlers a rendered copy.
    const served = [check?.asCrawler.get(crawler.token)?.served, check?.served].filter((each) =>
      isSuccess(each?.status ?? null),
    ) as Served[];
    if (!check || !served[0] || isKnownToRender(crawler)) return null;
    const { renderedText } = check;
    const lacksText = ({ text, page }: Served): boolean =>
      renderedText === null
        ? wordsOf(text).length < FEWEST_WORDS && Boolean(page?.document?.hasScript)
        : wordsOf(renderedText).length >= FEWEST_WORDS && shareMissing(renderedText, text) > MOST_MISSING;
    if (!served.every(lacksText)) return null;
    const contrast =
      renderedText === null
        ? 'It has a script and almost no text. No script was run, so this is only a hint.'
        : 'Most of the text on screen is not in it.';
    return {
      effect: 'at_risk',
      title: 'Its text needs a script',
      text: `${crawler.token} is not known to run scripts, and so gets only the served HTML. ${contrast}`,
      evidence: [clip(served[0].text, 200) || 'No text at all'],
      fix: 'Render the content on the server, or at build time.',
    };
  },
};
