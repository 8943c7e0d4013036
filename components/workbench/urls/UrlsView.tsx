import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { count, formatNumber, listOf } from '../../../lib/base/text/phrases.ts';
import { yieldToPage } from '../../../lib/client/live.ts';
import { governs, siteName } from '../../../lib/jobs/drafts/open.ts';
import { SITEMAP_SOURCE } from '../../../lib/jobs/inputs/url-set.ts';
import { snapshotsFor } from '../../../lib/jobs/pages/verdicts/load-snapshots.ts';
import {
  EXPORT_FORMATS,
  type ExportFormat,
  exportTable,
} from '../../../lib/jobs/pages/verdicts/table-export.ts';
import { filtersFor, rowsInView, WHOLE_TABLE } from '../../../lib/jobs/pages/verdicts/table-view.ts';
import type { UrlResults } from '../../../lib/jobs/pages/verdicts/url-table.ts';
import type { Referrer } from '../../../lib/net/fetch/resource.ts';
import { NO_SITE, type Snapshot } from '../../../lib/net/snapshot/snapshot.ts';
import { Button } from '../../ui/Button.tsx';
import { download } from '../../ui/download.ts';
import { Select } from '../../ui/fields.tsx';
import { Empty, Notice } from '../../ui/Notice.tsx';
import { useTask } from '../../ui/use-task.tsx';
import { type Cell, UrlGrid } from './UrlGrid.tsx';
import { CellSource, RuleHits, SkippedRows } from './UrlPanels.tsx';
import { UrlSources, type UrlsProps } from './UrlSources.tsx';
import './urls.css';

export function UrlsView(props: UrlsProps): JSX.Element {
  const { workspace, isShown } = props;
  const { client, opened, draft, crawlers, reading, own } = workspace;
  const [urlSet, { snapshot: drafted }] = [workspace.urls.set.value, draft.settled.value];
  const hasSite = opened.origin !== NO_SITE;
  const [usesDraft, setUsesDraft] = useState(!hasSite);
  const [view, setView] = useState(WHOLE_TABLE);
  const [cell, setCell] = useState<Cell | null>(null);
  const [attempt, setAttempt] = useState(0);
  const exporting = useTask();

  // While this view is hidden, typing in the draft does not set it to work.
  const ownFile = isShown && (usesDraft ? drafted : opened.live);
  const job = useTask(
    async (signal, report): Promise<UrlResults | null> => {
      setCell(null);
      const { urls } = urlSet;
      if (!ownFile || urls.length === 0) return null;
      async function load(origin: string, namedBy?: Referrer): Promise<Snapshot> {
        const ours = { ...(ownFile as Snapshot), origin };
        if (origin === opened.origin || ((hasSite || usesDraft) && governs(opened, origin))) return ours;
        const { snapshot } = await client.snapshot({ origin, isPrivate: opened.isPrivate, namedBy });
        // Another origin's robots.txt may redirect to this site's.
        return snapshot.url === opened.live.url ? ours : snapshot;
      }
      const snapshots = await snapshotsFor(urlSet, load, {
        signal,
        onProgress: (share) => report('Fetching robots.txt', share),
      });
      const request = { urls, crawlers, reading, snapshots };
      const onProgress = (done: number): void => report('Checking URLs', done / urls.length);
      return { ...request, ...(await client.runJob('table', request, { signal, onProgress })) };
    },
    [client, opened, hasSite, usesDraft, urlSet, ownFile, crawlers, reading, attempt],
  );
  const results = job.busy ? null : job.result;
  const flips = useTask(
    async (signal) => {
      if (view.filter !== 'changed' || !isShown) return null;
      const request = {
        before: opened.live,
        after: drafted,
        urls: own.urls,
        chosen: crawlers,
        onlyChosen: true,
        reading,
      };
      const { effects } = await client.runJob('changes', request, { signal });
      return new Set(effects.flatMap(({ urls }) => urls.map((index) => own.urls[index] as string)));
    },
    [client, view.filter, isShown, opened.live, drafted, own, crawlers, reading],
  );
  const rows = useMemo(
    () =>
      results
        ? rowsInView(results, view, {
            inSitemap: urlSet.sources.get(SITEMAP_SOURCE),
            changed: flips.result ?? undefined,
          })
        : [],
    [results, view, urlSet, flips.result],
  );
  const blocked = useMemo(
    () => (results ? rowsInView(results, { ...WHOLE_TABLE, filter: 'disallowed' }).length : 0),
    [results],
  );
  const others =
    results && usesDraft ? [...results.snapshots.values()].filter(({ body }) => body !== drafted.body) : [];

  async function save(format: ExportFormat): Promise<void> {
    const parts: Blob[] = [];
    for (const part of results ? exportTable(results, rows, urlSet.skipped, format) : []) {
      parts.push(new Blob([part]));
      await yieldToPage();
    }
    download(`robots-verdicts.${format.extension}`, parts, format.type);
  }

  return (
    <div class="urls-view" hidden={!isShown}>
      <UrlSources {...props} />
      <section class="card results" aria-label="Verdicts">
        <div class="card-head row wrap">
          <h2 class="grow" id="urls-summary" aria-live="polite">
            {results
              ? `${formatNumber(blocked)} of ${count(results.urls.length, 'URL')} blocked for some crawler`
              : 'Verdicts'}
          </h2>
          <select
            aria-label="Judge by"
            value={String(usesDraft)}
            onChange={(event) => setUsesDraft(event.currentTarget.value === 'true')}
          >
            <option value="false">{hasSite ? 'By the live files' : 'By each URL’s live file'}</option>
            <option value="true">By the draft</option>
          </select>
          <Select
            label="Show"
            options={Object.entries(filtersFor(crawlers))}
            value={view.filter}
            onChange={(filter) => setView({ ...view, filter })}
          />
          <input
            type="search"
            aria-label="Filter URLs"
            placeholder="Filter URLs"
            value={view.text}
            onInput={(event) => setView({ ...view, text: event.currentTarget.value })}
          />
        </div>
        {others.length > 0 && (
          <div class="padded small">
            <Notice>
              The draft does not apply to {listOf(others.map(({ origin }) => siteName(origin)))}. Those URLs
              are judged by their own live file.
            </Notice>
          </div>
        )}
        {job.progress && urlSet.urls.length > 0 && (
          <Empty icon="refresh" title={`${job.progress.doing}…`}>
            <progress value={job.progress.share} aria-label={job.progress.doing} />
            <Button onClick={job.cancel}>Cancel</Button>
          </Empty>
        )}
        {!job.busy && !results && isShown && urlSet.urls.length > 0 && (
          <Empty icon="info" title={job.problem ?? 'Cancelled.'}>
            <Button onClick={() => setAttempt(attempt + 1)}>Check again</Button>
          </Empty>
        )}
        {urlSet.urls.length === 0 && (
          <Empty icon="globe" title="No URLs yet">
            <p>Add some above. Each is judged by the robots.txt of its own site, for every chosen crawler.</p>
          </Empty>
        )}
        {results && isShown && (
          <>
            <UrlGrid
              results={results}
              rows={rows}
              home={opened.origin}
              sort={view.sort}
              onSort={(sort) => setView({ ...view, sort })}
              selected={cell}
              onCell={setCell}
            />
            <div class="card-foot row wrap small">
              <span class="grow muted">
                {count(rows.length, 'URL')} shown.{' '}
                {view.rule && (
                  <button type="button" class="link" onClick={() => setView({ ...view, rule: null })}>
                    Stop filtering by one rule
                  </button>
                )}
              </span>
              {EXPORT_FORMATS.map((format) => (
                <Button
                  key={format.name}
                  look="compact"
                  icon="download"
                  disabled={exporting.busy}
                  onClick={() => exporting.run(() => save(format))}
                >
                  {format.name}
                </Button>
              ))}
              {exporting.notice}
            </div>
          </>
        )}
      </section>
      <div class="side stack loose" hidden={urlSet.urls.length + urlSet.skipped.length === 0}>
        {results && cell && <CellSource results={results} cell={cell} onClose={() => setCell(null)} />}
        {results && (
          <RuleHits
            results={results}
            home={opened.origin}
            selected={view.rule}
            onSelect={(rule) => setView({ ...view, rule })}
          />
        )}
        {urlSet.skipped.length > 0 && <SkippedRows rows={urlSet.skipped} />}
      </div>
    </div>
  );
}
