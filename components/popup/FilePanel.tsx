import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Finding } from '../../lib/answers/findings/finding.ts';
import { appliedLines } from '../../lib/answers/report/crawler-report.ts';
import type { FileReport } from '../../lib/answers/report/file-report.ts';
import type { ReportInput } from '../../lib/answers/report/input.ts';
import type { ReportWithoutFindings } from '../../lib/answers/report/report.ts';
import { count, formatSize } from '../../lib/base/text/phrases.ts';
import { visible } from '../../lib/base/text/visible.ts';
import { crawlerNamed } from '../../lib/engine/crawlers/lookup.ts';
import type { KnownCrawler } from '../../lib/engine/crawlers/types.ts';
import { readingFor } from '../../lib/engine/robots/readings.ts';
import { readableText } from '../../lib/engine/robots/source.ts';
import { robotsOf } from '../../lib/net/snapshot/snapshot.ts';
import { judge } from '../../lib/net/snapshot/verdict.ts';
import { Redirects, SiteLink, SiteText } from '../report/parts.tsx';
import { SourceView } from '../report/SourceView.tsx';
import { Disclosure } from '../ui/Disclosure.tsx';
import { Notice } from '../ui/Notice.tsx';

const MOST_SITEMAPS = 200;

interface Props {
  input: ReportInput;
  answers: ReportWithoutFindings;
  findings: Finding[];
  /** The line that was asked for, and for which crawler; else the primary's winning line shows. */
  focus: { line: number; token: string } | null;
}

export function FilePanel({ input, answers: { robots: file }, findings, focus }: Props): JSX.Element {
  const robots = robotsOf(input.snapshot);
  const crawler = focus
    ? (input.crawlers.find(({ token }) => token === focus.token) ?? crawlerNamed(focus.token))
    : (input.crawlers[0] as KnownCrawler);
  const verdict = useMemo(() => judge(input.snapshot, input.url, crawler, input.reading), [input, crawler]);
  const applied = useMemo(
    () => (robots ? appliedLines(robots, crawler, readingFor(crawler, input.reading), verdict) : []),
    [robots, crawler, verdict, input.reading],
  );
  const text = robots && readableText(robots.source);
  if (!text) {
    return (
      <div class="section stack">
        {file.notice ? (
          <Notice title={file.notice.title}>{visible(file.notice.text)}</Notice>
        ) : (
          <Notice>The file is empty, which allows everything.</Notice>
        )}
        <FetchFacts file={file} />
      </div>
    );
  }
  const summary = [
    formatSize(file.bytes),
    count(file.sitemaps.length, 'sitemap'),
    file.redirects.length > 0 && count(file.redirects.length, 'redirect'),
  ];
  return (
    <div class="file">
      <Disclosure
        kind="fetch small"
        summary={
          <>
            <span class="grow">Details: {summary.filter(Boolean).join(', ')}</span>
            {applied.length > 0 && <span class="legend muted clip">Group for {crawler.token}</span>}
          </>
        }
      >
        <FetchFacts file={file} />
      </Disclosure>
      <SourceView
        text={text}
        applied={applied}
        winner={verdict.rule}
        target={focus ?? verdict.rule ?? verdict.group}
        managed={file.managedByCloudflare}
        findings={findings}
      />
    </div>
  );
}

const FetchFacts = ({ file }: { file: FileReport }): JSX.Element => (
  <dl class="facts small">
    <dt>Address</dt>
    <dd>
      <SiteLink>{file.url}</SiteLink>
    </dd>
    {file.redirects.length > 0 && <dt>Redirects</dt>}
    {file.redirects.length > 0 && (
      <dd>
        <Redirects redirects={file.redirects} />
      </dd>
    )}
    <dt>Answer</dt>
    <dd>
      {file.status ?? 'None'}
      {file.state === 'ok' && (
        <>
          , {file.truncated && 'over '}
          {formatSize(file.bytes)}, <SiteText>{file.contentType ?? 'no content type'}</SiteText>
        </>
      )}
    </dd>
    <dt>Fetched</dt>
    <dd>{new Date(file.fetchedAt).toLocaleString()}</dd>
    {file.sitemaps.length > 0 && <dt>Sitemaps</dt>}
    {file.sitemaps.slice(0, MOST_SITEMAPS).map((sitemap) => (
      <dd key={sitemap}>
        <SiteLink>{sitemap}</SiteLink>
      </dd>
    ))}
    {file.sitemaps.length > MOST_SITEMAPS && (
      <dd class="muted">and {file.sitemaps.length - MOST_SITEMAPS} more in the file</dd>
    )}
  </dl>
);
