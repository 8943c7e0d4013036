import { useMemo, useState } from 'preact/hooks';
import { formatNumber } from '../../../lib/base/text/phrases.ts';
import type { WorkbenchClient } from '../../../lib/client/workbench.ts';
import type { Policy } from '../../../lib/jobs/policy/policy.ts';
import type { Watch } from '../../../lib/jobs/sites/records.ts';
import type { SiteState } from '../../../lib/jobs/sites/site-record.ts';
import { afterCheck, UNCHECKED } from '../../../lib/jobs/sites/site-record.ts';
import type { SiteRow } from '../../../lib/jobs/sites/site-columns.ts';
import { siteRow } from '../../../lib/jobs/sites/site-columns.ts';
import { unlessAborted } from '../../../lib/net/fetch/transport.ts';
import { manyOrigins } from '../../../lib/net/snapshot/many-origins.ts';
import { NO_SITE } from '../../../lib/net/snapshot/snapshot.ts';
import type { Task } from '../../ui/use-task.tsx';
import { useTask } from '../../ui/use-task.tsx';
import { useJob, yieldToPage } from '../use-job.ts';

const REPAINT_MS = 200;

export interface Sites {
  /** Null until they are loaded. */
  rows: SiteRow[] | null;
  /** Why they could not be loaded. */
  problem: string | null;
  drafts: string[];
  watched: Watch[];
  task: Task;
  reload(): void;
  /** Fetches these sites' files, and shows each row as it arrives. */
  check(origins: string[]): Promise<boolean>;
}

/** The listed sites as they were last checked. Opening the workbench fetches nothing. */
export function useSites(client: WorkbenchClient, policy: Policy | null): Sites {
  const [loads, setLoads] = useState(0);
  const [checked, setChecked] = useState(new Map<string, SiteState>());
  const task = useTask();
  const stored = useJob(async () => {
    const [drafts, watched] = await Promise.all([client.drafts.sites(), client.history.watched()]);
    const others = [...drafts, ...watched.map(({ origin }) => origin)].filter((origin) => origin !== NO_SITE);
    // A site with a draft or a history is one of the user's, and stays in view even if the table is full.
    await client.sites.add([...new Set(others)]).catch(console.warn);
    return {
      drafts,
      watched,
      states: new Map([
        ...others.map((origin) => [origin, UNCHECKED] as const),
        ...(await client.sites.all()),
      ]),
    };
  }, [client, loads]);

  const known = useMemo(() => new Map<string, SiteRow>(), [policy]);
  const rows = useJob(
    async (signal) => {
      const all: SiteRow[] = [];
      for (const [origin, saved] of stored.result?.states ?? []) {
        const state = checked.get(origin) ?? saved;
        const key = `${origin} ${(state.failed ?? state.lastRead)?.fetchedAt}`;
        if (!known.has(key)) {
          known.set(key, siteRow(origin, state, policy));
          await yieldToPage();
          signal.throwIfAborted();
        }
        all.push(known.get(key) as SiteRow);
      }
      return stored.result && all;
    },
    [stored.result, checked, policy, known],
  );

  const check = (origins: string[]): Promise<boolean> =>
    task.start(async (signal, onProgress) => {
      const load = manyOrigins(
        async (origin) => (await client.snapshot({ origin, isPrivate: false, isClick: true })).snapshot,
        signal,
      );
      const states = new Map(checked);
      let done = 0;
      const repaint = (): void => {
        setChecked((shown) =>
          shown.size === states.size && [...states].every(([origin, state]) => shown.get(origin) === state)
            ? shown
            : new Map(states),
        );
        onProgress(`Checked ${formatNumber(done)} of ${formatNumber(origins.length)}`, done / origins.length);
      };
      const timer = setInterval(repaint, REPAINT_MS);
      async function checkOne(origin: string): Promise<void> {
        const snapshot = await load(origin);
        states.set(origin, (await client.sites.record(snapshot)) ?? afterCheck(UNCHECKED, snapshot).state);
        done++;
      }
      await unlessAborted(Promise.all(origins.map(checkOne)), signal).finally(() => {
        clearInterval(timer);
        repaint();
      });
    });

  return {
    rows: rows.result,
    problem: stored.problem,
    drafts: stored.result?.drafts ?? [],
    watched: stored.result?.watched ?? [],
    task,
    check,
    reload: () => setLoads((earlier) => earlier + 1),
  };
}
