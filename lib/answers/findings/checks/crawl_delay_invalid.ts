import { quote } from '../../../base/text/phrases.ts';
import { secondsOf } from '../../../engine/robots/directives.ts';
import { type Check, linesOf } from '../finding.ts';
import type { FileSubject } from '../subjects.ts';

export const crawlDelayInvalid: Check<FileSubject> = {
  id: 'crawl_delay_invalid',
  severity: 'low',
  run({ robots }) {
    const found = robots.directives.filter(
      ({ key, value }) => key === 'crawl-delay' && value && secondsOf(value) === null,
    );
    if (!found[0]) return null;
    return {
      title: 'A Crawl-delay is not a number',
      effect: `${quote(found[0].value)} is ignored, so it slows no crawler.`,
      fix: 'Write only the number of seconds, such as 5 or 0.5.',
      lines: linesOf(found),
    };
  },
};
