import { useLayoutEffect, useState } from 'preact/hooks';
import type { PopupClient, Tab } from '../../lib/client/pages.ts';
import type { FullCheck } from '../../lib/diagnosis/types.ts';
import type { Network } from '../../lib/fetch/transport.ts';
import { disguiseOf, runFullCheck } from '../../lib/inspect/full-check.ts';
import { createVisitor } from '../../lib/inspect/visitor.ts';
import type { Settings } from '../../lib/settings/settings.ts';
import { chosenCrawlers } from '../../lib/settings/settings.ts';
import type { Task } from '../ui/use-task.ts';
import { useTask } from '../ui/use-task.ts';

export interface FullCheckState {
  check: FullCheck | null;
  task: Task;
  run(): void;
}

/** `tab` is null for a typed path, whose page is not open. */
export function useFullCheck(
  client: PopupClient,
  network: Network,
  settings: Settings,
  url: string,
  tab: Tab | null,
): FullCheckState {
  const [done, setDone] = useState<{ url: string; check: FullCheck } | null>(null);
  const task = useTask();
  // At once: a later effect could cancel a check that was started for the new URL.
  useLayoutEffect(() => task.cancel, [task.cancel, url]);

  const run = (): unknown =>
    task.start(async (signal, onProgress) => {
      const crawlers = chosenCrawlers(settings).slice(0, 1);
      const rendered = tab
        ? {
            page: { response: tab.response, document: await client.document(tab) },
            text: await client.text(tab.id),
          }
        : undefined;
      const visitor = createVisitor({ network, crawlers, reading: settings.reading, signal });
      const { check } = await runFullCheck(
        { url, rendered, disguises: crawlers.flatMap((crawler) => disguiseOf(crawler)), onProgress },
        visitor,
      );
      setDone({ url, check });
    });
  return { check: done?.url === url ? done.check : null, task, run };
}
