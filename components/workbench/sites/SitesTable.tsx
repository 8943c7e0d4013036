import pMap from 'p-map';
import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { count, formatAge, formatNumber, listOf } from '../../../lib/base/text/phrases.ts';
import { visible } from '../../../lib/base/text/visible.ts';
import type { WorkbenchClient } from '../../../lib/client/workbench.ts';
import { siteName } from '../../../lib/jobs/drafts/open.ts';
import type { Policy } from '../../../lib/jobs/policy/policy.ts';
import { stancesOf } from '../../../lib/jobs/policy/policy.ts';
import type { AppliedPolicy } from '../../../lib/jobs/sites/apply-policy.ts';
import { applyPolicy } from '../../../lib/jobs/sites/apply-policy.ts';
import type { SiteRow } from '../../../lib/jobs/sites/site-columns.ts';
import {
  SITE_COLUMNS,
  SITE_FILTERS,
  sitesAsHtml,
  sitesAsJson,
  sitesAsRows,
  sortSites,
} from '../../../lib/jobs/sites/site-columns.ts';
import { Button } from '../../ui/Button.tsx';
import { ExportButtons } from '../../ui/ExportButtons.tsx';
import { Notice, Pill } from '../../ui/Notice.tsx';
import { Progress } from '../../ui/Progress.tsx';
import type { Sites } from './use-sites.ts';

interface Props {
  client: WorkbenchClient;
  sites: Sites;
  rows: SiteRow[];
  policy: Policy | null;
  onSite: (site: string) => unknown;
  onApplied: (applied: AppliedPolicy[]) => void;
}

export function SitesTable({ client, sites, rows, policy, onSite, onApplied }: Props): JSX.Element {
  const [sort, setSort] = useState({ column: 'Site', isReversed: false });
  const [filter, setFilter] = useState({ name: 'All sites', text: '' });
  const [unticked, setUnticked] = useState(new Set<string>());
  const [isRemoving, setRemoving] = useState(false);
  const { task } = sites;
  const shown = useMemo(
    () =>
      sortSites(
        rows.filter(
          (row) => SITE_FILTERS[filter.name]?.(row) && row.origin.includes(filter.text.trim().toLowerCase()),
        ),
        sort.column,
        sort.isReversed,
      ),
    [rows, filter, sort],
  );
  const chosen = shown.map(({ origin }) => origin).filter((origin) => !unticked.has(origin));
  const watches = new Map(sites.watched.map((watch) => [watch.origin, watch]));
  const tick = (origins: string[], isTicked: boolean): void =>
    setUnticked(
      new Set(
        isTicked ? [...unticked].filter((origin) => !origins.includes(origin)) : [...unticked, ...origins],
      ),
    );

  /** Does something for each chosen site, several at a time. */
  const forChosen = <Result,>(
    doing: string,
    work: (origin: string) => Promise<Result>,
    finish: (results: Result[]) => unknown,
  ): unknown =>
    task.start(async (signal, onProgress) => {
      let done = 0;
      const step = (origin: string): Promise<Result> =>
        work(origin).finally(() =>
          onProgress(`${doing} ${++done} of ${chosen.length}`, done / chosen.length),
        );
      return finish(await pMap(chosen, step, { concurrency: 8, signal }).finally(sites.reload));
    });
  function watch(): void {
    client.requestNotifications().catch(console.warn);
    forChosen(
      'Watching',
      async (origin) => client.history.watch((await client.snapshot({ origin, isPrivate: false })).snapshot),
      () => `Watching ${count(chosen.length, 'site')}. Each is rechecked daily while the browser runs.`,
    );
  }
  const stances = policy ? stancesOf(policy) : {};
  const isIdle = chosen.length > 0 && !task.progress;

  return (
    <section class="card" aria-label="Sites">
      <div class="card-head row wrap">
        <input
          type="search"
          aria-label="Filter sites"
          placeholder="Filter sites"
          onInput={(event) => setFilter({ ...filter, text: event.currentTarget.value })}
        />
        <select
          aria-label="Show"
          onChange={(event) => setFilter({ ...filter, name: event.currentTarget.value })}
        >
          {Object.keys(SITE_FILTERS).map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
        <span class="grow muted small chosen">{formatNumber(chosen.length)} chosen</span>
        <Button look="compact" icon="refresh" disabled={!isIdle} onClick={() => sites.check(chosen)}>
          Check
        </Button>
        <Button look="compact" disabled={!isIdle} onClick={watch}>
          Watch
        </Button>
        <Button
          look="compact"
          disabled={!isIdle || !Object.values(stances).some(Boolean)}
          onClick={() => forChosen('Drafting', (origin) => applyPolicy(client, origin, stances), onApplied)}
        >
          Apply policy
        </Button>
        <Button look="compact" disabled={!isIdle} onClick={() => setRemoving(true)}>
          Remove…
        </Button>
      </div>
      <div class="notices stack">
        <Progress task={task} />
        {task.notice}
        {isRemoving && (
          <Notice tone="warn" isLive>
            This also deletes the drafts, URL lists and histories of {listOf(chosen.map(siteName))}.
            <div class="row choices-row">
              <Button
                look="compact"
                onClick={() => forChosen('Removing', client.sites.remove, () => setRemoving(false))}
              >
                Remove {count(chosen.length, 'site')}
              </Button>
              <Button look="compact" onClick={() => setRemoving(false)}>
                Keep them
              </Button>
            </div>
          </Notice>
        )}
      </div>
      <div class="data-table sites-table">
        <table>
          <thead>
            <tr>
              <td>
                <input
                  type="checkbox"
                  aria-label="Choose all"
                  checked={chosen.length === shown.length}
                  onChange={(event) =>
                    tick(
                      shown.map(({ origin }) => origin),
                      event.currentTarget.checked,
                    )
                  }
                />
              </td>
              {Object.keys(SITE_COLUMNS).map((column) => (
                <th
                  key={column}
                  scope="col"
                  aria-sort={
                    column === sort.column ? (sort.isReversed ? 'descending' : 'ascending') : undefined
                  }
                >
                  <button
                    type="button"
                    onClick={() =>
                      setSort({ column, isReversed: column === sort.column && !sort.isReversed })
                    }
                  >
                    {column}
                    {column === sort.column && (sort.isReversed ? ' ↑' : ' ↓')}
                  </button>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {shown.map((row) => (
              <tr key={row.origin}>
                <td>
                  <input
                    type="checkbox"
                    aria-label={`Choose ${siteName(row.origin)}`}
                    checked={!unticked.has(row.origin)}
                    onChange={(event) => tick([row.origin], event.currentTarget.checked)}
                  />
                </td>
                <th scope="row">
                  <button
                    type="button"
                    class="link"
                    title={row.served ? `Checked ${formatAge(Date.now() - row.served.checkedAt)}` : undefined}
                    onClick={() => onSite(row.origin)}
                  >
                    {siteName(row.origin)}
                  </button>{' '}
                  {sites.drafts.includes(row.origin) && <Pill>Draft</Pill>}{' '}
                  {watches.get(row.origin)?.hasUnseenChange ? (
                    <Pill tone="accent">Changed</Pill>
                  ) : (
                    watches.has(row.origin) && <Pill>Watched</Pill>
                  )}
                </th>
                {Object.entries(SITE_COLUMNS)
                  .slice(1)
                  .map(([column, cellOf]) => {
                    const { text, tone, details } = cellOf(row);
                    return (
                      <td
                        key={column}
                        class={tone ? 'toned' : ''}
                        data-tone={tone}
                        title={details?.map(visible).join('\n')}
                      >
                        {visible(text)}
                      </td>
                    );
                  })}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <div class="card-foot row wrap small">
        <span class="grow muted">{count(shown.length, 'site')} shown, as last checked.</span>
        <ExportButtons
          name="sites"
          html={() => sitesAsHtml(shown, Date.now())}
          rows={() => sitesAsRows(shown)}
          json={() => JSON.stringify(sitesAsJson(shown), null, 2)}
        />
      </div>
    </section>
  );
}
