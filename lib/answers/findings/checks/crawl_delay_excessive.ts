import { count, formatNumber, listOf } from '../../../base/text/phrases.ts';
import { CATALOGUE } from '../../../engine/crawlers/catalogue.ts';
import { UNNAMED_CRAWLER } from '../../../engine/crawlers/purposes.ts';
import { writtenDelay } from '../../../engine/robots/structure.ts';
import { closingRule } from '../closed-crawlers.ts';
import { type Check, linesOf } from '../finding.ts';
import type { FileSubject } from '../subjects.ts';

// Slowing an SEO tool or a training crawler costs a site nothing, and is what the line is for.
const SEARCH_CRAWLERS = CATALOGUE.filter(
  ({ purposes, fetches, honoursCrawlDelay }) =>
    fetches && honoursCrawlDelay !== 'no' && (purposes[0] === 'search' || purposes[0] === 'ai-search'),
);

export const crawlDelayExcessive: Check<FileSubject> = {
  id: 'crawl_delay_excessive',
  severity: 'medium',
  run({ robots, thresholds }) {
    const slowed = [UNNAMED_CRAWLER, ...SEARCH_CRAWLERS].flatMap((crawler) => {
      const delay = writtenDelay(robots, crawler);
      if (!delay || delay.seconds <= thresholds.maxCrawlDelaySeconds || closingRule(robots, crawler))
        return [];
      return [{ ...delay, token: typeof crawler === 'string' ? '*' : crawler.token }];
    });
    if (slowed.length === 0) return null;
    const seconds = Math.max(...slowed.map((delay) => delay.seconds));
    const tokens = slowed.filter((delay) => delay.seconds === seconds).map(({ token }) => token);
    const who = tokens.includes('*') ? 'a crawler that honours it' : listOf(tokens);
    const pages =
      seconds > 86_400 ? 'less than one page' : `at most ${count(Math.floor(86_400 / seconds), 'page')}`;
    return {
      title: `Crawl-delay is ${formatNumber(seconds)} seconds`,
      effect: `That allows ${who} ${pages} a day. Google ignores the line.`,
      fix: `Lower it to ${thresholds.maxCrawlDelaySeconds} seconds or less, or remove it.`,
      lines: linesOf(slowed),
    };
  },
};
