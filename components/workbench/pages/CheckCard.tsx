import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { describeChanges } from '../../../lib/answers/site/baseline.ts';
import { countRendered, describeRendering } from '../../../lib/answers/site/rendered.ts';
import { formatAge, formatNumber } from '../../../lib/base/text/phrases.ts';
import { visible } from '../../../lib/base/text/visible.ts';
import { originOf } from '../../../lib/base/url/parse.ts';
import { MOST_CHECKED } from '../../../lib/client/check-store.ts';
import { isWholeSite } from '../../../lib/client/kept-checks.ts';
import type { PagesOutline } from '../../../lib/client/pages-outline.ts';
import type { SavedCheck } from '../../../lib/client/saved-check.ts';
import { CATALOGUE } from '../../../lib/engine/crawlers/catalogue.ts';
import type { RenderMode } from '../../../lib/jobs/check/render/renderer.ts';
import { isReasonSource } from '../../../lib/jobs/inputs/search-console.ts';
import { USUAL_RATE } from '../../../lib/net/fetch/polite.ts';
import { NO_SITE } from '../../../lib/net/snapshot/snapshot.ts';
import { TONE_ICONS } from '../../report/CauseView.tsx';
import { Mark } from '../../report/parts.tsx';
import { Button } from '../../ui/Button.tsx';
import { ExportButtons } from '../../ui/ExportButtons.tsx';
import { Select } from '../../ui/fields.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { useTask } from '../../ui/use-task.tsx';
import type { Workspace } from '../workspace.ts';
import { StatusBar, StatusLegend } from './Statuses.tsx';

const RENDER_CHOICES = [
  ['auto', 'Render where needed'],
  ['always', 'Render every page'],
  ['never', 'Run no script'],
] as const;

interface Props {
  workspace: Workspace;
  outline: PagesOutline | null;
  onFilter(filter: string): void;
}

/** The answer, and the controls of the check that gives it. */
export function CheckCard({ workspace, outline, onFilter }: Props): JSX.Element {
  const { opened, check, urls, recheck } = workspace;
  const forgetting = useTask();
  const [{ activity, problem, isLoaded, checks, shown }, judged] = [
    check.state.value,
    workspace.check.judged.value,
  ];
  const tokens = [...new Set([...workspace.crawlers, ...CATALOGUE])].flatMap(({ token, fetches }) =>
    fetches ? token : [],
  );
  const [picked, setPicked] = useState<string>();
  const [render, setRender] = useState<RenderMode>('auto');
  const token = picked ?? judged?.token ?? (tokens[0] as string);
  const site = opened.origin === NO_SITE ? null : opened.origin;
  const listed = urls.set.value.urls.filter((url) => originOf(url) !== NO_SITE).length;
  const hasMap = Boolean(urls.set.value.targets?.size);
  const isListFirst = !site || hasMap || [...urls.set.value.sources.keys()].some(isReasonSource);
  const isRunning = activity !== null;
  const isUnfinished = Boolean(outline?.summary.waiting) && token === judged?.token;

  function begin(isWholeSite: boolean): void {
    // So that the table's verdicts are as fresh as the check's.
    recheck();
    forgetting.cancel();
    check.begin({ isWholeSite, token, render });
  }
  // The popup's button has asked for a check.
  const isReady = isLoaded && (outline !== null || !shown);
  // biome-ignore lint/correctness/useExhaustiveDependencies: it happens once, as soon as the last check is known
  useEffect(() => {
    if (!isReady || !site || location.hash !== '#site') return;
    history.replaceState(null, '', '#pages');
    if (isUnfinished && judged?.site.home) check.resume(render);
    else begin(true);
  }, [isReady]);

  const controls = isRunning ? (
    <Button icon="pause" onClick={check.pause}>
      Pause
    </Button>
  ) : (
    <>
      <Select name="crawler" label="Crawler" options={tokens} value={token} onChange={setPicked} />
      {!workspace.client.renderer.whyNot() && (
        <Select
          name="render"
          label="Rendering"
          options={RENDER_CHOICES}
          value={render}
          onChange={setRender}
        />
      )}
      {listed > 0 && (
        <Button
          look={isListFirst && !isUnfinished ? 'primary' : undefined}
          disabled={!isReady}
          onClick={() => begin(false)}
        >
          Check{' '}
          {hasMap
            ? 'the redirect map'
            : listed === 1
              ? 'the listed page'
              : `the ${formatNumber(listed)} listed pages`}
        </Button>
      )}
      {site && (
        <Button
          look={isListFirst || isUnfinished ? undefined : 'primary'}
          disabled={!isReady}
          onClick={() => begin(true)}
        >
          Check the whole site
        </Button>
      )}
      {isUnfinished && (
        <Button look="primary" onClick={() => check.resume(render)}>
          Resume
        </Button>
      )}
    </>
  );
  const trouble = problem ? (
    <Notice tone="warn" isLive>
      {visible(problem)}
    </Notice>
  ) : (
    forgetting.notice
  );
  const nameOf = (each: SavedCheck): [string, string] => [
    String(each.startedAt),
    `${isWholeSite(each) ? 'Whole site' : 'Listed pages'}, ${formatAge(Date.now() - each.startedAt)}`,
  ];
  if (!outline || !judged)
    return (
      <section class="card padded stack" aria-label="Check">
        <div class="row wrap">
          <div class="grow as-text">
            <h2>Which pages cannot be indexed, and why?</h2>
            <p class="muted">
              A check follows links and sitemaps, and reads up to {formatNumber(MOST_CHECKED)} pages. It obeys
              robots.txt, and sends at most {USUAL_RATE} requests a second.
            </p>
          </div>
          <div class="row wrap check-controls">{controls}</div>
        </div>
        {trouble}
      </section>
    );

  const { summary, since, gaps, lead, isMove } = outline;
  const { tone } = lead;
  const state = isRunning
    ? `${activity || 'Checking'}…`
    : `${summary.waiting > 0 ? 'Paused. Started' : 'Checked'} ${formatAge(Date.now() - judged.startedAt)}. ${describeRendering(countRendered(outline.rows))}`;
  return (
    <section class="card" aria-label="Check" aria-busy={isRunning || judged.wasRunning}>
      <div class="row headline" data-tone={tone}>
        <Mark tone={tone} icon={TONE_ICONS[tone]} large />
        <div class="grow stack">
          <div aria-live={isRunning ? 'off' : 'polite'}>
            <h2>{visible(lead.headline)}</h2>
            <p>
              {visible(lead.remark)} {since && !isMove && describeChanges(since)}
            </p>
          </div>
          {/* The statuses do not tell which URLs arrive, so for a move they only show progress. */}
          {(!isMove || summary.waiting > 0) && (
            <>
              <StatusBar {...summary} />
              <StatusLegend {...summary} onFilter={onFilter} />
            </>
          )}
        </div>
      </div>
      {(trouble || (!isRunning && gaps.length > 0)) && (
        <div class="padded stack small">
          {trouble}
          {gaps.slice(0, isRunning ? 0 : 5).map(({ url, reason }) => (
            <Notice key={url + reason}>{visible(`${url}: ${reason}.`)}</Notice>
          ))}
        </div>
      )}
      <div class="card-foot row wrap">
        <span class="muted small">{state}</span>
        {!isRunning && (
          <>
            {checks.length > 1 && (
              <Select
                name="check"
                label="Check to show"
                options={checks.toReversed().map(nameOf)}
                value={String(shown?.startedAt)}
                onChange={(value) => check.show(Number(value))}
              />
            )}
            <ExportButtons name="pages" html={() => outline.html(Date.now())} rows={() => outline.csv()} />
            <Button look="quiet" onClick={() => forgetting.run(check.forget)}>
              Forget it
            </Button>
          </>
        )}
        <div class="row wrap check-controls">{controls}</div>
      </div>
    </section>
  );
}
