import { reportOnCrawler } from '../../answers/report/crawler-report.ts';
import { noticeFor } from '../../answers/report/file-report.ts';
import type { ReportInput } from '../../answers/report/input.ts';
import { buildReport, REPORT_VERSION } from '../../answers/report/report.ts';
import { describeNotice } from '../../answers/report/wording.ts';
import { csvLines } from '../../base/text/csv.ts';
import { clip } from '../../base/text/phrases.ts';
import { judge } from '../../net/snapshot/verdict.ts';
import { reasonText, ruleText } from '../../net/snapshot/verdict-wording.ts';
import { OUTCOME_COLOURS, type Paint, toJson } from '../terminal.ts';

/** A format prints each URL as soon as it is judged. */
export interface Format {
  head: string;
  entry(input: ReportInput, index: number): string;
  foot: string;
}

export const jsonFormat: Format = {
  head: `{"formatVersion":${REPORT_VERSION},"reports":[`,
  entry: (input, index) => `${index > 0 ? ',' : ''}\n${toJson(buildReport(input))}`,
  foot: '\n]}\n',
};

export const csvFormat: Format = {
  head: csvLines([
    ['url', 'crawler', 'outcome', 'reason', 'rule', 'line', 'group', 'crawl_delay', 'reading'],
  ]),
  entry: ({ url, snapshot, crawlers, reading: forced }) =>
    csvLines(
      crawlers.map((crawler) => {
        const { outcome, reason, rule, group, crawlDelay, reading } = judge(snapshot, url, crawler, forced);
        return [
          url,
          crawler.token,
          outcome,
          reason,
          rule && ruleText(rule),
          rule?.line ?? null,
          group?.agent ?? null,
          crawlDelay,
          reading,
        ];
      }),
    ),
  foot: '',
};

export const textFormat = (paint: Paint): Format => ({
  head: '',
  entry(input) {
    const width = Math.max(...input.crawlers.map(({ token }) => token.length));
    const rows = input.crawlers.flatMap((crawler) => {
      const report = reportOnCrawler(input, crawler);
      const { outcome, token, rule, group, writtenDelay, notes } = report;
      const details = [
        rule && `line ${rule.line}`,
        group && `group ${clip(group.agent)}`,
        writtenDelay && `Crawl-delay ${writtenDelay.seconds} s (${writtenDelay.note})`,
      ].filter(Boolean);
      const cells = [
        paint(outcome.padEnd(11), OUTCOME_COLOURS[outcome]),
        token.padEnd(width),
        paint(clip(reasonText(report), 300)),
      ];
      if (details.length > 0) cells.push(paint(details.join(', '), 'dim'));
      return [`  ${cells.join('  ')}`, ...notes.map((note) => paint(`${' '.repeat(15)}${note}`, 'dim'))];
    });
    const notice = noticeFor(input.snapshot);
    if (notice) rows.push(paint(`  ${describeNotice(notice)}`, 'dim'));
    return `${paint(input.url, 'bold')}\n${rows.join('\n')}\n`;
  },
  foot: '',
});
