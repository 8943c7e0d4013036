import { readPageRules } from '../signals/page-rules.ts';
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
    page,
    snapshot,
  } = input;
  if (!primary) return null;
  const rules = page ? readPageRules(page, [primary.token]) : [];
  return {
    primary: reportOnCrawler(input, primary, rules),
    file: { ...reportOnFile(snapshot), sitemaps: [] },
  };
}
