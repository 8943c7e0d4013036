import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { siteName } from '../../../lib/drafts/open.ts';
import { describeProblem } from '../../../lib/fetch/failure-wording.ts';
import { exportHistory } from '../../../lib/history/export.ts';
import { MOST_VERSIONS } from '../../../lib/history/records.ts';
import type { Snapshot } from '../../../lib/snapshot/snapshot.ts';
import { NO_SITE } from '../../../lib/snapshot/snapshot.ts';
import { count, formatAge } from '../../../lib/text/phrases.ts';
import { visible } from '../../../lib/text/visible.ts';
import { typedSite } from '../../../lib/url/typed.ts';
import { Button } from '../../ui/Button.tsx';
import { download } from '../../ui/download.ts';
import { Form } from '../../ui/Form.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { useAction } from '../../ui/use-action.tsx';
import { Compare } from '../changes/Compare.tsx';
import { useJob } from '../use-job.ts';
import type { Workspace } from '../workspace.ts';

const whenOf = ({ fetchedAt }: Snapshot): string =>
  new Date(fetchedAt).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'medium' });

export function WatchView({ workspace }: { workspace: Workspace }): JSX.Element {
  const { client, opened, draft } = workspace;
  const { origin, isPrivate } = opened;
  const [changes, setChanges] = useState(0);
  const [others, setOthers] = useState<[string, Snapshot][]>([]);
  const [picked, setPicked] = useState<{ before?: string; after?: string }>({});
  const [isDeleting, setDeleting] = useState(false);
  const watching = useAction();
  const adding = useAction();

  const stored = useJob(async () => {
    const watch = (await client.history.watched()).find((each) => each.origin === origin);
    const versions = await client.history.versions(origin);
    await client.history.markSeen(origin);
    return { watch, versions };
  }, [client, origin, changes]);
  const { watch, versions = [] } = stored.result ?? {};
  const change = (work: () => Promise<unknown>) => () =>
    watching.run(async () => {
      await work();
      setDeleting(false);
      setPicked({});
      setChanges((earlier) => earlier + 1);
    });

  const live = origin === NO_SITE ? 'The text as pasted' : `${siteName(origin)}, as opened`;
  const named = versions.map((version, index): [string, Snapshot] => [
    `Version ${versions.length - index}, ${whenOf(version)}`,
    version,
  ]);
  const files = new Map([...named, [live, opened.live], ['The draft', draft.settled.snapshot], ...others]);
  const usual = named[1]
    ? { before: named[1][0], after: named[0]?.[0] }
    : { before: live, after: 'The draft' };
  const { before: beforeName = '', after: afterName = '' } = { ...usual, ...picked };
  const [before, after] = [files.get(beforeName), files.get(afterName)];

  const addSite = (typed: string): Promise<boolean> =>
    adding.run(async () => {
      const url = typedSite(typed);
      const { snapshot } = await client.snapshot({ origin: url.origin, isPrivate, force: true });
      setOthers([...others, [siteName(url.origin), snapshot]]);
      setPicked({ before: live, after: siteName(url.origin) });
    });
  const saveHistory = (): void =>
    download(
      `robots-history-${new URL(origin).hostname}.json`,
      [exportHistory(origin, versions)],
      'application/json',
    );
  const picker = (side: 'before' | 'after', label: string, value: string): JSX.Element => (
    <label class="field grow">
      {label}
      <select
        name={side}
        value={value}
        onChange={(event) =>
          setPicked({ before: beforeName, after: afterName, [side]: event.currentTarget.value })
        }
      >
        {[...files.keys()].map((name) => (
          <option key={name} value={name}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );

  return (
    <div class="page stack loose">
      {origin !== NO_SITE && (
        <section class="card padded stack" aria-label="Watch">
          <div class="row wrap">
            <div class="grow">
              <h2>{watch ? `Watching ${siteName(origin)}` : `Watch ${siteName(origin)}`}</h2>
              <p class="muted" id="watch-status">
                {watch
                  ? `${count(versions.length, 'version')} kept. Checked ${formatAge(Date.now() - watch.checkedAt)}${watch.problem ? `, but ${visible(describeProblem(watch.problem))}` : ''}.`
                  : isPrivate
                    ? 'Nothing from a private window is kept, so this site cannot be watched from here.'
                    : `Rechecks daily while the browser runs, keeps the last ${MOST_VERSIONS} versions, and flags a change in the popup.`}
              </p>
            </div>
            {!watch && (
              <Button
                look="primary"
                disabled={isPrivate || !stored.result}
                onClick={change(() => client.history.watch(opened.live))}
              >
                Watch this site
              </Button>
            )}
            {watch && !isDeleting && (
              <>
                <Button
                  icon="refresh"
                  onClick={change(() => client.snapshot({ origin, isPrivate, force: true }))}
                >
                  Check now
                </Button>
                <Button icon="download" onClick={saveHistory}>
                  Export history
                </Button>
              </>
            )}
            {watch && isDeleting && (
              <Button onClick={change(() => client.history.unwatch(origin))}>
                Delete {count(versions.length, 'version')}
              </Button>
            )}
            {watch && (
              <Button key="stop" onClick={() => setDeleting(!isDeleting)}>
                {isDeleting ? 'Keep watching' : 'Stop and delete…'}
              </Button>
            )}
          </div>
          {watching.notice}
          {stored.problem && <Notice tone="bad">The history could not be read: {stored.problem}</Notice>}
        </section>
      )}
      <section class="card padded stack" aria-label="Compare">
        <div class="row wrap controls">
          {picker('before', 'Compare', beforeName)}
          {picker('after', 'With', afterName)}
          <Form kind="row wrap controls compare-with" onSubmit={(field) => addSite(field('other'))}>
            <label class="field grow">
              Or with another site
              <input name="other" placeholder="staging.example.com" spellcheck={false} />
            </label>
            <Button>Fetch and compare</Button>
          </Form>
        </div>
        {adding.notice}
      </section>
      {before && after && (
        <Compare key={beforeName + afterName} workspace={workspace} before={before} after={after} />
      )}
    </div>
  );
}
