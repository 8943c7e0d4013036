import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { detailsOf } from '../../../lib/answers/site/columns.ts';
import { count, formatNumber, listOf, quote } from '../../../lib/base/text/phrases.ts';
import { visible } from '../../../lib/base/text/visible.ts';
import { yieldToPage } from '../../../lib/client/live.ts';
import type { PagesOutline, PickedRows } from '../../../lib/client/pages-outline.ts';
import { siteName } from '../../../lib/jobs/drafts/open.ts';
import { SITEMAP_SOURCE } from '../../../lib/jobs/inputs/url-set.ts';
import type { Weight } from '../../../lib/jobs/inputs/weight.ts';
import { EXPORT_FORMATS, type ExportFormat, exportTable } from '../../../lib/jobs/verdicts/table-export.ts';
import {
  filtersFor,
  rowsInView,
  type TableView,
  WHOLE_TABLE,
} from '../../../lib/jobs/verdicts/table-view.ts';
import { withVerdicts } from '../../../lib/jobs/verdicts/url-table.ts';
import { NO_SITE } from '../../../lib/net/snapshot/snapshot.ts';
import { Button } from '../../ui/Button.tsx';
import { download, downloadCsv } from '../../ui/download.ts';
import { Select } from '../../ui/fields.tsx';
import { Empty, Notice } from '../../ui/Notice.tsx';
import { useTask } from '../../ui/use-task.tsx';
import { WeightChoice } from '../WeightChoice.tsx';
import type { Workspace } from '../workspace.ts';
import { PageDetail } from './PageDetail.tsx';
import { type Cell, UrlGrid } from './UrlGrid.tsx';
import { CellSource, RuleHits, SkippedRows } from './UrlPanels.tsx';
import { useVerdicts } from './use-verdicts.ts';

interface Props {
  workspace: Workspace;
  isShown: boolean;
  outline: PagesOutline | null;
  weight: Weight | null;
  usesDraft: boolean;
  setUsesDraft(usesDraft: boolean): void;
  view: TableView;
  setView(view: TableView): void;
  pick: PickedRows | null;
  setPick(pick: PickedRows | null): void;
}

/** Every page of every source. The verdicts come at once, and the diagnosis as pages are fetched. */
export function PagesTable({
  workspace,
  isShown,
  outline,
  weight,
  usesDraft,
  view,
  setView,
  pick,
  ...on
}: Props): JSX.Element {
  const { client, opened, draft, crawlers, reading, own } = workspace;
  const [pages, { snapshot: drafted }] = [workspace.pages.value, draft.settled.value];
  const [chosen, setChosen] = useState<(Cell & { url: string }) | null>(null);
  const [attempt, setAttempt] = useState(0);
  const exporting = useTask();

  const job = useVerdicts(workspace, isShown ? (usesDraft ? drafted : opened.live) : null, attempt);
  // A check adds rows all the time, and the table must not blink for each.
  const isGrowing =
    outline !== null && job.result?.urls.at(-1) === pages.urls[(job.result?.urls.length ?? 0) - 1];
  const results = job.busy && !isGrowing ? null : job.result;
  const cell =
    chosen && results?.urls[chosen.row] === chosen.url && (chosen.column ?? 0) < results.crawlers.length
      ? chosen
      : null;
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
      const { effects } = await client.runInWorker('changes', request, { signal });
      return new Set(effects.flatMap(({ urls }) => urls.map((index) => own.urls[index] as string)));
    },
    [client, view.filter, isShown, opened.live, drafted, own, crawlers, reading],
  );
  const rows = useMemo(
    () =>
      results
        ? rowsInView(results, view, {
            inSitemap: pages.sources.get(SITEMAP_SOURCE),
            changed: flips.result ?? undefined,
            isPicked: pick?.has,
            statusOf(url) {
              const row = outline?.rowOf(url);
              return row?.role === 'page' ? row.diagnosis.status : row?.role;
            },
            weightAt: weight?.at,
            detailsOf(url) {
              const row = outline?.rowOf(url);
              return row && detailsOf(row);
            },
          })
        : [],
    [results, view, pages, flips.result, pick, outline, weight],
  );
  const picks = useMemo(() => outline?.picks() ?? [], [outline]);
  const primary = results?.crawlers[0]?.token;
  const blocked = useMemo(
    () => (results ? rowsInView(results, { ...WHOLE_TABLE, filter: `blocked ${primary}` }).length : 0),
    [results, primary],
  );
  const others =
    results && usesDraft ? [...results.snapshots.values()].filter(({ body }) => body !== drafted.body) : [];

  async function save(format: ExportFormat): Promise<void> {
    if (outline && results && format.extension === 'csv')
      return downloadCsv(
        'pages.csv',
        withVerdicts(results, rows, outline.csv(rows.map((row) => results.urls[row] as string))),
      );
    const parts: Blob[] = [];
    for (const part of results ? exportTable(results, rows, pages.skipped, format) : []) {
      parts.push(new Blob([part]));
      await yieldToPage();
    }
    download(`robots-verdicts.${format.extension}`, parts, format.type);
  }
  function showAll(): void {
    setView({ ...view, rule: null });
    on.setPick(null);
  }
  const close = (): void => setChosen(null);

  return (
    <div class="beside">
      <section class={outline ? 'card results checked' : 'card results'} aria-label="Verdicts">
        <div class="card-head row wrap">
          <h2 class="grow" id="urls-summary" tabIndex={-1}>
            {results
              ? `${formatNumber(blocked)} of ${count(results.urls.length, 'URL')} blocked for ${primary}`
              : 'Verdicts'}
          </h2>
          <select
            aria-label="Judge by"
            value={String(usesDraft)}
            onChange={(event) => on.setUsesDraft(event.currentTarget.value === 'true')}
          >
            <option value="false">
              {opened.origin === NO_SITE ? 'By each URL’s live file' : 'By the live files'}
            </option>
            <option value="true">By the draft</option>
          </select>
          <Select
            label="Show"
            options={Object.entries(filtersFor(crawlers, outline !== null))}
            value={view.filter}
            onChange={(filter) => setView({ ...view, filter })}
          />
          {outline && (
            <Select
              label="Finding or pattern"
              options={[
                ['', 'Any finding or pattern'],
                ...[...new Set([...picks, ...(pick ? [pick] : [])].map(({ name }) => name))].map(
                  (name) => [name, visible(name)] as const,
                ),
              ]}
              value={pick?.name ?? ''}
              onChange={(name) => on.setPick(picks.find((each) => each.name === name) ?? null)}
            />
          )}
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
        {job.progress && !results && pages.urls.length > 0 && (
          <Empty icon="refresh" title={`${job.progress.doing}…`}>
            <progress value={job.progress.share} aria-label={job.progress.doing} />
            <Button onClick={job.cancel}>Cancel</Button>
          </Empty>
        )}
        {!job.busy && !results && isShown && pages.urls.length > 0 && (
          <Empty icon="info" title={job.problem ?? 'Cancelled.'}>
            <Button onClick={() => setAttempt(attempt + 1)}>Try again</Button>
          </Empty>
        )}
        {pages.urls.length === 0 && (
          <Empty icon="globe" title="No pages yet">
            <p>
              Check the whole site, or add URLs above. Each is judged at once by its own site’s robots.txt.
            </p>
          </Empty>
        )}
        {results && isShown && (
          <>
            <UrlGrid
              results={results}
              rows={rows}
              home={opened.origin}
              rowOf={outline?.rowOf}
              weight={weight}
              sort={view.sort}
              onSort={(sort) => setView({ ...view, sort })}
              selected={cell}
              onCell={(next) => setChosen({ ...next, url: results.urls[next.row] as string })}
            />
            <div class="card-foot row wrap small">
              <span class="grow muted">
                {count(rows.length, 'URL')} shown{pick && ` for ${visible(quote(pick.name))}`}.{' '}
                {(view.rule || pick) && (
                  <button type="button" class="link" onClick={showAll}>
                    Show all
                  </button>
                )}
              </span>
              <WeightChoice workspace={workspace} />
              {EXPORT_FORMATS.map((format) => (
                <Button
                  key={format.name}
                  look="compact"
                  icon="download"
                  label={`These rows as ${format.name}`}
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
      {pages.urls.length + pages.skipped.length > 0 && (
        <div class="side stack loose">
          {results && cell && cell.column !== null && (
            <CellSource results={results} cell={{ row: cell.row, column: cell.column }} onClose={close} />
          )}
          {cell?.column === null && workspace.check.judged.value && (
            <PageDetail
              key={cell.url}
              workspace={workspace}
              url={cell.url}
              token={workspace.check.judged.value.token}
              row={outline?.rowOf(cell.url)}
              onClose={close}
            />
          )}
          {results && (
            <RuleHits
              results={results}
              home={opened.origin}
              selected={view.rule}
              onSelect={(rule) => setView({ ...view, rule })}
            />
          )}
          {pages.skipped.length > 0 && <SkippedRows rows={pages.skipped} />}
        </div>
      )}
    </div>
  );
}
