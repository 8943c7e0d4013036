import { type CrawlerReport, reportOnCrawler } from './crawler-report.ts';
import { type FileReport, reportOnFile } from './file-report.ts';
import type { ReportInput } from './input.ts';

/** The first part of a report. The worker has already parsed the file, so it can send this at once. */
export interface ReportSummary {
  primary: CrawlerReport;
  file: FileReport;
}

export function summarise(input: ReportInput): ReportSummary | null {
  const {
    crawlers: [primary],
    snapshot,
  } = input;
  if (!primary) return null;
  return {
    primary: reportOnCrawler(input, primary),
    file: { ...reportOnFile(snapshot), sitemaps: [] },
  };
}
