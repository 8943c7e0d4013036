import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { count, formatAge } from '../../../lib/base/text/phrases.ts';
import { visible } from '../../../lib/base/text/visible.ts';
import { typedSite } from '../../../lib/base/url/typed.ts';
import { restoreHistory } from '../../../lib/jobs/sites/history.ts';
import { siteName } from '../../../lib/jobs/drafts/open.ts';
import { exportHistory } from '../../../lib/jobs/sites/export.ts';
import { MOST_VERSIONS } from '../../../lib/jobs/sites/records.ts';
import { describeProblem } from '../../../lib/net/fetch/failure-wording.ts';
import type { Snapshot } from '../../../lib/net/snapshot/snapshot.ts';
import { NO_SITE } from '../../../lib/net/snapshot/snapshot.ts';
import { Button, FileButton } from '../../ui/Button.tsx';
import { download } from '../../ui/download.ts';
import { Form } from '../../ui/Form.tsx';
import { Notice, Pill } from '../../ui/Notice.tsx';
import { ShowMore } from '../../ui/ShowMore.tsx';
import { useAction } from '../../ui/use-action.tsx';
import { useIsInFront } from '../../ui/use-is-in-front.ts';
import { Compare } from '../changes/Compare.tsx';
import { useJob } from '../use-job.ts';
import type { Workspace } from '../workspace.ts';
import './history.css';

const whenOf = ({ fetchedAt }: Snapshot): string =>
  new Date(fetchedAt).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'medium' });

export function HistoryView({ workspace }: { workspace: Workspace }): JSX.Element {
  const { client, opened, draft } = workspace;
  const { origin, isPrivate } = opened;
  const [changes, setChanges] = useState(0);
  const [others, setOthers] = useState<[string, Snapshot][]>([]);
  const [picked, setPicked] = useState<{ before?: string; after?: string }>({});
  const [isDeleting, setDeleting] = useState(false);
  const watching = useAction();
  const adding = useAction();

  const isInFront = useIsInFront();

  // What was unseen when this view was opened stays marked until the user acts.
  const unseenSince = useRef(Number.POSITIVE_INFINITY);
  const stored = useJob(
    async (signal) => {
      const watch = (await client.history.watched()).find((each) => each.origin === origin);
      const versions = await client.history.versions(origin);
      if (watch?.hasUnseenChange)
        unseenSince.current = Math.min(unseenSince.current, watch.unseenSince ?? versions[0]?.fetchedAt ?? 0);
      const news = versions.length > 1 ? await client.runJob('news', versions, { signal }) : [];
      if (isInFront) await client.history.markSeen(origin);
      return { watch, versions, news };
    },
    [client, origin, changes, opened.live, isInFront],
  );
  const { watch, versions = [], news = [] } = stored.result ?? {};
  const change = (work: () => Promise<unknown>) => () =>
    watching.run(async () => {
      await work();
      unseenSince.current = Number.POSITIVE_INFINITY;
      setDeleting(false);
      setPicked({});
      setChanges((earlier) => earlier + 1);
    });

  const live = origin === NO_SITE ? 'The text as pasted' : `${siteName(origin)}, live`;
  const named = versions.map((version, index): [string, Snapshot] => [
    `Version ${versions.length - index}, ${whenOf(version)}`,
    version,
  ]);
  const files = new Map([...named, [live, opened.live], ['The draft', draft.settled.snapshot], ...others]);
  const stepAt = (index: number): { before?: string; after?: string } => ({
    before: named[index + 1]?.[0],
    after: named[index]?.[0],
  });
  const isUnseen = (index: number): boolean => (versions[index]?.fetchedAt ?? 0) >= unseenSince.current;
  // A later edit may hide an earlier one, so the first unseen change that matters comes up.
  const usual = named[1]
    ? stepAt(
        Math.max(
          0,
          news.findLastIndex((each, index) => each && isUnseen(index)),
        ),
      )
    : { before: live, after: 'The draft' };
  const { before: beforeName = '', after: afterName = '' } = { ...usual, ...picked };
  const [before, after] = [files.get(beforeName), files.get(afterName)];

  const addSite = (typed: string): Promise<boolean> =>
    adding.run(async () => {
      const url = typedSite(typed);
      const { snapshot } = await client.snapshot({ origin: url.origin, isPrivate, isClick: true });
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
            <div class="grow as-text">
              <h2>{watch ? `Watching ${siteName(origin)}` : `Watch ${siteName(origin)}`}</h2>
              <p class="muted" id="watch-status">
                {watch
                  ? `${count(versions.length, 'version')} kept. Checked ${formatAge(Date.now() - watch.checkedAt)}${watch.problem ? `, but ${visible(describeProblem(watch.problem))}` : ''}.`
                  : isPrivate
                    ? 'Nothing from a private window is kept, so this site cannot be watched from here.'
                    : `Rechecks daily while the browser runs, keeps the last ${MOST_VERSIONS} versions, and notifies you when a verdict or an AI signal changes.`}
              </p>
            </div>
            {!watch && (
              <Button
                look="primary"
                disabled={isPrivate || !stored.result}
                onClick={change(() => {
                  client.requestNotifications().catch(console.warn);
                  return client.sites
                    .add([origin])
                    .then(() => client.sites.record(opened.live))
                    .then(() => client.history.watch(opened.live));
                })}
              >
                Watch this site
              </Button>
            )}
            {watch && !isDeleting && (
              <>
                <Button
                  icon="refresh"
                  onClick={change(() => client.snapshot({ origin, isPrivate, isClick: true }))}
                >
                  Check now
                </Button>
                <Button icon="download" onClick={saveHistory}>
                  Export history
                </Button>
              </>
            )}
            {!isDeleting && !isPrivate && (
              <FileButton
                accept=".json,application/json"
                onFile={(file) => change(() => restoreHistory(client, file, origin))()}
              >
                Import history
              </FileButton>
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
          {named.length > 1 && (
            <ShowMore items={named.slice(0, -1)} first={5} kind="timeline">
              {([name], index) => (
                <li key={name}>
                  <button
                    type="button"
                    class="hit row"
                    aria-pressed={afterName === name && beforeName === stepAt(index).before}
                    onClick={() => setPicked(stepAt(index))}
                  >
                    <span class="muted small">{name}</span>
                    <span class={news[index] ? 'grow' : 'grow muted'}>
                      {visible(news[index] ?? 'No verdict or AI signal changed.')}
                    </span>
                    {isUnseen(index) && <Pill tone="accent">new</Pill>}
                  </button>
                </li>
              )}
            </ShowMore>
          )}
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
        <Compare
          key={beforeName + afterName}
          workspace={workspace}
          names={[beforeName, afterName]}
          before={before}
          after={after}
        />
      )}
    </div>
  );
}
