import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { count, formatAge } from '../../../lib/base/text/phrases.ts';
import { visible } from '../../../lib/base/text/visible.ts';
import { SILENT_WATCH, startWatching } from '../../../lib/client/publishing.ts';
import { siteName } from '../../../lib/jobs/drafts/open.ts';
import { exportHistory } from '../../../lib/jobs/sites/export.ts';
import { unwatch } from '../../../lib/jobs/sites/history.ts';
import { MOST_VERSIONS, type Watch } from '../../../lib/jobs/sites/records.ts';
import { restoreHistory } from '../../../lib/jobs/sites/site-list.ts';
import { describeProblem } from '../../../lib/net/fetch/failure-wording.ts';
import type { Snapshot } from '../../../lib/net/snapshot/snapshot.ts';
import { Button, FileButton } from '../../ui/Button.tsx';
import { download } from '../../ui/download.ts';
import { useTask } from '../../ui/use-task.tsx';
import type { Workspace } from '../workspace.ts';

interface Props {
  workspace: Workspace;
  watch: Watch | null;
  versions: Snapshot[];
  onAction(): void;
}

export function WatchControls({
  workspace: { client, opened },
  watch,
  versions,
  onAction,
}: Props): JSX.Element {
  const [{ saved }, { origin, isPrivate, live }] = [client, opened];
  const task = useTask();
  const act = (work: () => Promise<unknown>): unknown => task.run(() => work().finally(onAction));
  const [isDeleting, setDeleting] = useState(false);
  const start = (): unknown =>
    act(() => startWatching(client, live).then((notifies) => (notifies ? null : SILENT_WATCH)));
  const stop = (): unknown =>
    act(() => saved.together((tables) => unwatch(tables, origin)).then(() => setDeleting(false)));
  const save = (): void =>
    download(
      `robots-history-${new URL(origin).hostname}.json`,
      [exportHistory(origin, versions)],
      'application/json',
    );
  return (
    <>
      <div class="row wrap">
        <div class="grow as-text">
          <h2>
            {watch ? 'Watching' : 'Watch'} {siteName(origin)}
          </h2>
          <p class="muted" id="watch-status">
            {watch
              ? `${count(versions.length, 'version')} kept. ${watch.checkedAt ? `Checked ${formatAge(Date.now() - watch.checkedAt)}` : 'Not checked yet'}${watch.problem ? `, but ${visible(describeProblem(watch.problem))}` : ''}.`
              : isPrivate
                ? 'Nothing from a private window is kept, so this site cannot be watched from here.'
                : `Rechecks daily while the browser runs, keeps the last ${MOST_VERSIONS} versions, and notifies you when a verdict or an AI signal changes.`}
          </p>
        </div>
        {!watch && (
          <Button look="primary" disabled={isPrivate} onClick={start}>
            Watch this site
          </Button>
        )}
        {watch && !isDeleting && (
          <>
            <Button
              icon="refresh"
              onClick={() => act(() => client.snapshot({ origin, isPrivate, isClick: true }))}
            >
              Check now
            </Button>
            <Button icon="download" onClick={save}>
              Export history
            </Button>
          </>
        )}
        {!isDeleting && !isPrivate && (
          <FileButton
            accept=".json,application/json"
            onFile={(file) => act(() => restoreHistory(saved, file, origin))}
          >
            Import history
          </FileButton>
        )}
        {watch && isDeleting && <Button onClick={stop}>Delete {count(versions.length, 'version')}</Button>}
        {watch && (
          <Button key="stop" onClick={() => setDeleting(!isDeleting)}>
            {isDeleting ? 'Keep watching' : 'Stop and delete…'}
          </Button>
        )}
      </div>
      {task.notice}
    </>
  );
}
