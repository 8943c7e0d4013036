import { reportedPage } from '../diagnosis/crawler-page.ts';
import type { Diagnosis } from '../diagnosis/types.ts';
import { findAll } from '../findings/find.ts';
import type { Finding } from '../findings/finding.ts';
import type { Thresholds } from '../findings/subjects.ts';
import { readPageRules } from '../signals/page-rules.ts';
import { type AiReport, reportOnAi, signalSources } from './ai-report.ts';
import { type CrawlerReport, reportOnCrawler } from './crawler-report.ts';
import { type FileReport, reportOnFile } from './file-report.ts';
import type { ReportInput } from './input.ts';
import { type PageReport, reportOnPage } from './page-report.ts';

export const REPORT_VERSION = 1;

/** A report without its findings, which cost more and so may follow a moment later. */
export interface ReportWithoutFindings {
  formatVersion: typeof REPORT_VERSION;
  url: string;
  robots: FileReport;
  /** The first is the primary. */
  crawlers: CrawlerReport[];
  /** The primary's. Null if no crawler was given. */
  diagnosis: Diagnosis | null;
  ai: AiReport;
  page: PageReport | null;
}

/** Plain JSON: what the popup shows and copies, and what `check --json` prints. */
export interface Report extends ReportWithoutFindings {
  findings: Finding[];
}

export function buildReportWithoutFindings(input: ReportInput): ReportWithoutFindings {
  const { url, snapshot, crawlers } = input;
  const page = reportedPage(input, crawlers[0]);
  const pageRules = page
    ? readPageRules(
        page,
        crawlers.map(({ token }) => token),
      )
    : [];
  const reports = crawlers.map((crawler) => reportOnCrawler(input, crawler));
  return {
    formatVersion: REPORT_VERSION,
    url,
    robots: reportOnFile(snapshot),
    crawlers: reports,
    diagnosis: reports[0]?.diagnosis ?? null,
    ai: reportOnAi(input),
    page: page ? reportOnPage(page, url, pageRules) : null,
  };
}

export function buildFindings(input: ReportInput, thresholds?: Thresholds): Finding[] {
  const { snapshot, crawlers, reading } = input;
  return findAll(snapshot, { ...signalSources(input), crawlers, reading }, thresholds);
}

export const buildReport = (input: ReportInput, thresholds?: Thresholds): Report => ({
  ...buildReportWithoutFindings(input),
  findings: buildFindings(input, thresholds),
});
