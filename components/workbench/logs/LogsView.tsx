import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { chunksOfBlob, collect } from '../../../lib/base/text/chunks.ts';
import { count, formatNumber, formatSize, messageOf } from '../../../lib/base/text/phrases.ts';
import { visible } from '../../../lib/base/text/visible.ts';
import type { LogsRequest } from '../../../lib/client/workbench.ts';
import { addUrls } from '../../../lib/jobs/inputs/url-set.ts';
import { describeLines, whyNoAnswer } from '../../../lib/jobs/logs/answers.ts';
import { MOST_PATHS } from '../../../lib/jobs/logs/counters.ts';
import { logAsHtml, logAsRows, pathsAsBatch } from '../../../lib/jobs/logs/documents.ts';
import type { Ranges } from '../../../lib/jobs/logs/ranges.ts';
import {
  fetchRanges,
  LARGEST_RANGE_LIST,
  RANGE_LISTS,
  readRanges,
  tokensForList,
  withRanges,
} from '../../../lib/jobs/logs/ranges.ts';
import type { ReadLogs } from '../../../lib/jobs/logs/read-logs.ts';
import { canAnswer } from '../../../lib/jobs/logs/report.ts';
import { EvidenceList } from '../../report/CauseView.tsx';
import { Button, FileButton } from '../../ui/Button.tsx';
import { Disclosure } from '../../ui/Disclosure.tsx';
import { ExportButtons } from '../../ui/ExportButtons.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { Progress } from '../../ui/Progress.tsx';
import { useAction } from '../../ui/use-action.tsx';
import { useTask } from '../../ui/use-task.tsx';
import { useDrop } from '../use-drop.ts';
import type { Workspace } from '../workspace.ts';
import { LogAnswers } from './LogAnswers.tsx';
import './logs.css';

/** What to read, and by what. Addresses are not kept, so checking them means reading the files again. */
type LogSource = Pick<LogsRequest, 'files' | 'host' | 'ranges'>;

export function LogsView({ workspace, isShown }: { workspace: Workspace; isShown: boolean }): JSX.Element {
  const { client, opened, draft, handed, urlSet, setUrlSet } = workspace;
  const [done, setDone] = useState<(ReadLogs & { reading: LogSource; judgedBy: Uint8Array[] }) | null>(null);
  const [rangeProblems, setRangeProblems] = useState<string[]>([]);
  const task = useTask();
  const joining = useAction();
  const drafted = draft.isEdited ? draft.settled.snapshot : null;
  const judgedBy = [opened.live.body, ...(drafted ? [drafted.body] : [])];

  const read = (prepare: (signal: AbortSignal) => LogSource | Promise<LogSource>): unknown =>
    task.start(async (signal, onProgress) => {
      const reading = await prepare(signal);
      const size = reading.files.reduce((total, file) => total + file.size, 0);
      const history = await client.history.versions(opened.origin).catch(() => []);
      const run = (host?: string | null): Promise<ReadLogs> =>
        client.readLogs(
          { ...reading, host, robots: opened.live, history, draft: drafted, keepsPaths: true },
          {
            signal,
            onProgress: (bytes) =>
              onProgress(`Read ${formatSize(bytes)} of ${formatSize(size)}`, bytes / size),
          },
        );
      onProgress(`Reading ${count(reading.files.length, 'file')}`, 0);
      const first = await run(reading.host);
      const hosts = Object.keys(first.report.hosts);
      const { hostname } = new URL(opened.origin);
      const result =
        !reading.host && hosts.length > 1 && hosts.includes(hostname) ? await run(hostname) : first;
      setDone({ ...result, reading: { ...reading, host: result.report.host }, judgedBy });
    });
  const takeFiles = (_: File, files: File[]): unknown =>
    read(() => ({ files, ranges: done?.reading.ranges }));
  useDrop(takeFiles, isShown, handed?.view === 'logs' ? handed.file : null);

  const { report, reading } = done ?? {};
  const hosts = Object.entries(report?.hosts ?? {});
  const needsHost = hosts.length > 1 && !report?.host;
  const isStale =
    done !== null &&
    (judgedBy.length !== done.judgedBy.length ||
      judgedBy.some((body, index) => body !== done.judgedBy[index]));

  async function withPublishedRanges(earlier: LogSource, signal: AbortSignal): Promise<LogSource> {
    const lists = RANGE_LISTS.filter(({ tokens }) =>
      report?.crawlers.some(({ token }) => tokens.includes(token)),
    );
    if (lists.length === 0) throw new Error('We know of no published ranges for the crawlers in this log.');
    const { ranges, problems } = await fetchRanges(lists, client.network, signal);
    setRangeProblems(problems);
    return { ...earlier, ranges: new Map([...(earlier.ranges ?? []), ...ranges]) };
  }
  async function withRangeFiles(earlier: LogSource, files: File[]): Promise<LogSource> {
    let ranges: Ranges = earlier.ranges ?? new Map();
    for (const file of files) {
      try {
        const tokens = tokensForList(file.name);
        if (tokens.length === 0)
          throw new Error(
            'its name does not tell whose addresses it holds. Name it after the crawler, as in gptbot.json',
          );
        ranges = withRanges(
          ranges,
          tokens,
          readRanges(await collect(chunksOfBlob(file), LARGEST_RANGE_LIST)),
        );
      } catch (error) {
        throw new Error(`Cannot use ${file.name}: ${messageOf(error)}.`);
      }
    }
    return { ...earlier, ranges };
  }
  async function joinUrls(paths: ReadLogs['paths']): Promise<string> {
    const result = await addUrls(urlSet, [pathsAsBatch(paths, opened.origin)], { name: 'log' });
    setUrlSet(result.set);
    const rarest = report?.areUrlsExact
      ? ''
      : ` The log has over ${formatNumber(MOST_PATHS)}, so the rarest are left out and the counts may be low.`;
    return `${count(result.added + result.repeats, 'URL is', 'URLs are')} in the list now, weighted by their requests.${rarest}`;
  }

  return (
    <div class="page narrow stack loose" hidden={!isShown}>
      <section class="card padded stack" aria-label="Logs">
        <div class="row wrap">
          <div class="grow as-text">
            <h2>What do crawlers really do?</h2>
            <p class="muted">
              {report
                ? describeLines(report)
                : 'Drop access logs here, plain or gzipped. They are read in this browser, and visitors’ lines are dropped as they are read.'}
            </p>
          </div>
          <FileButton multiple look={done ? undefined : 'primary'} onFile={takeFiles}>
            Choose logs
          </FileButton>
        </div>
        <Progress task={task} />
        {task.notice}
        {reading && hosts.length > 1 && (
          <label class="row">
            {needsHost ? 'The log has several hosts. Choose one' : 'Host'}
            <select
              name="host"
              value={report?.host ?? ''}
              onChange={({ currentTarget: { value } }) => read(() => ({ ...reading, host: value }))}
            >
              {needsHost && <option value="">Choose…</option>}
              {hosts.map(([host, requests]) => (
                <option key={host} value={host}>
                  {visible(host)} ({formatNumber(requests)})
                </option>
              ))}
            </select>
          </label>
        )}
        {reading && isStale && (
          <Notice tone="accent">
            The draft or the live file has changed since.{' '}
            <button type="button" class="link" onClick={() => read(() => reading)}>
              Read the log again
            </button>
          </Notice>
        )}
        {[...(report?.problems ?? []), ...rangeProblems].map((problem) => (
          <Notice key={problem} tone="warn">
            {visible(problem)}
          </Notice>
        ))}
        {report && !canAnswer(report) && (
          <Notice tone="warn" isLive>
            {whyNoAnswer(report)}
          </Notice>
        )}
        {report && report.unread > 0 && (
          <Disclosure kind="small muted all-names" summary="Some of the unread lines">
            <EvidenceList evidence={report.unreadSamples} />
          </Disclosure>
        )}
        {done && canAnswer(done.report) && !needsHost && (
          <div class="row wrap">
            <Button
              look="compact"
              onClick={() => read((signal) => withPublishedRanges(done.reading, signal))}
            >
              Verify addresses online
            </Button>
            <FileButton
              look="compact"
              multiple
              onFile={(_, files) => read(() => withRangeFiles(done.reading, files))}
            >
              Verify from a file
            </FileButton>
            <Button
              look="compact"
              disabled={done.paths.length === 0}
              onClick={() => joining.run(() => joinUrls(done.paths))}
            >
              Add its URLs to the list
            </Button>
            <span class="row exports">
              <ExportButtons
                name="crawler-log"
                html={() => logAsHtml(done.report, Date.now())}
                rows={() => logAsRows(done.report)}
                json={() => JSON.stringify(done.report, null, 2)}
              />
            </span>
          </div>
        )}
        {joining.notice}
      </section>
      {report && canAnswer(report) && !needsHost && <LogAnswers report={report} />}
    </div>
  );
}
