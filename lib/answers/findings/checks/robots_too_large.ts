import { splitLines } from '../../../base/text/encoding.ts';
import { formatNumber } from '../../../base/text/phrases.ts';
import { readableText } from '../../../engine/robots/source.ts';
import type { Check } from '../finding.ts';
import type { ServingSubject } from '../subjects.ts';

export const robotsTooLarge: Check<ServingSubject> = {
  id: 'robots_too_large',
  severity: 'high',
  run({ robots }) {
    if (!robots?.source.truncated || robots.isHtml) return null;
    const lines = splitLines(readableText(robots.source));
    const firstLost = lines.length + (lines.at(-1) ? 1 : 0);
    return {
      title: 'robots.txt is over 500 KiB',
      effect: `Crawlers stop reading there: line ${formatNumber(firstLost)} and all after it are lost. Yandex drops the whole file.`,
      fix: 'Replace lists of single pages with directories or wildcards, and put the rules that matter most first.',
      lines: [firstLost],
    };
  },
};
