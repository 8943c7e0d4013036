import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { ANY_PAGE } from '../../../lib/analysis/examples.ts';
import { changeKind } from '../../../lib/changes/change-kind.ts';
import type { Flip, FlipGroup, Flips } from '../../../lib/changes/flips.ts';
import { TRAINING_TOKEN } from '../../../lib/crawlers/purposes.ts';
import { noticeFor } from '../../../lib/report/file-report.ts';
import type { Snapshot } from '../../../lib/snapshot/snapshot.ts';
import { hasFailed } from '../../../lib/snapshot/snapshot.ts';
import { count, formatNumber, listOf } from '../../../lib/text/phrases.ts';
import { visible } from '../../../lib/text/visible.ts';
import { LineLink, Mark, OutcomeMark, type ShowLine, SiteText, VerdictReason } from '../../report/parts.tsx';
import { Button } from '../../ui/Button.tsx';
import { Disclosure } from '../../ui/Disclosure.tsx';
import { Icon } from '../../ui/Icon.tsx';
import { Empty, Notice, Pill } from '../../ui/Notice.tsx';
import { useJob } from '../use-job.ts';
import type { Workspace } from '../workspace.ts';

const FIRST_SHOWN = 6;
const MORE_SHOWN = 200;

interface Props {
  workspace: Workspace;
  before: Snapshot;
  after: Snapshot;
  /** Leads to a line of `after`. */
  onLine?: ShowLine;
  /** What to say when the two are the same. */
  unchanged: string;
}

/** The verdicts that flip between two files. */
export function Changes({
  workspace: { client, crawlers, reading, ownUrls },
  before,
  after,
  onLine,
  unchanged,
}: Props): JSX.Element {
  const unread = [before, after].find(hasFailed);
  const kind = useMemo(() => changeKind(before, after), [before, after]);
  const job = useJob(
    async (signal) =>
      unread || kind !== 'substance'
        ? null
        : client.runJob('flips', { before, after, urls: ownUrls, chosen: crawlers, reading }, { signal }),
    [client, before, after, kind, unread, ownUrls, crawlers, reading],
  );
  if (unread)
    return (
      <Empty icon="warning" title="There is nothing to compare with">
        <p>{visible(`${unread.origin}: ${noticeFor(unread)?.title}.`)}</p>
      </Empty>
    );
  if (kind === 'none')
    return (
      <Empty icon="dash" title="No difference">
        <p>{unchanged}</p>
      </Empty>
    );
  if (kind !== 'substance') {
    return (
      <Empty icon="done" title={kind === 'order' ? 'Only the order changed' : 'Only comments changed'}>
        <p>
          {kind === 'order'
            ? 'Every crawler gets the same lines as before.'
            : 'That includes spacing, and lines that no crawler reads.'}{' '}
          No rule is different.
        </p>
      </Empty>
    );
  }
  if (job.problem)
    return (
      <div class="padded">
        <Notice tone="bad">{job.problem}</Notice>
      </div>
    );
  if (!job.result)
    return (
      <div class="busy">
        <Empty icon="refresh" title="Comparing…" />
      </div>
    );
  return (
    <div class="changes" aria-busy={job.isRunning}>
      <Headline flips={job.result} />
      <ul class="rows">
        {job.result.groups.map((group, index) => (
          <li key={group.tokens[0]}>
            <Group group={group} startsOpen={index < 3} onLine={onLine} />
          </li>
        ))}
      </ul>
    </div>
  );
}

function Headline({ flips: { groups, urls, examples, untriedRules } }: { flips: Flips }): JSX.Element {
  const among = (test: (group: FlipGroup) => number): number =>
    groups
      .filter(test)
      .reduce((sum, { tokens }) => sum + tokens.filter((token) => token !== TRAINING_TOKEN.token).length, 0);
  const [losing, gaining] = [
    among(({ newlyBlocked }) => newlyBlocked),
    among(({ newlyAllowed }) => newlyAllowed),
  ];
  const look =
    losing > 0
      ? ({ tone: 'bad', icon: 'cross' } as const)
      : gaining > 0
        ? ({ tone: 'good', icon: 'check' } as const)
        : ({ tone: 'plain', icon: 'dash' } as const);
  const parts = [
    losing > 0 && `${count(losing, 'crawler loses', 'crawlers lose')} some access`,
    gaining > 0 &&
      (losing > 0
        ? `${gaining} gain${gaining === 1 ? 's' : ''} some`
        : `${count(gaining, 'crawler gains', 'crawlers gain')} some access`),
  ];
  return (
    <div class="headline row" data-tone={look.tone} aria-live="polite">
      <Mark {...look} large />
      <div class="grow">
        <h3>{parts.filter(Boolean).join(', and ') || 'No crawler’s verdict flips for the paths tried'}</h3>
        <p class="muted small">
          Tried {urls > 0 && `${formatNumber(urls)} of your URLs and `}
          {count(examples, 'example path')} made from the rules of both files. Examples can show a change, but
          are not a proof that there is no other.
          {untriedRules > 0 && ` ${count(untriedRules, 'rule')} got no example.`}
        </p>
      </div>
    </div>
  );
}

function Group({
  group,
  startsOpen,
  onLine,
}: {
  group: FlipGroup;
  startsOpen: boolean;
  onLine?: ShowLine;
}): JSX.Element {
  const { flips, newlyBlocked, newlyAllowed, delay } = group;
  const [shown, setShown] = useState(FIRST_SHOWN);
  const names = group.tokens.map((token) => token || 'any unnamed crawler');
  const seconds = (value: number | null): string => (value === null ? 'none' : `${value} s`);
  const unlisted = newlyBlocked + newlyAllowed - flips.length;
  return (
    <Disclosure
      kind="flip-group"
      startsOpen={startsOpen}
      summary={
        <>
          <strong class="grow">{listOf(names)}</strong>
          {newlyBlocked > 0 && <Pill tone="bad">{formatNumber(newlyBlocked)} newly blocked</Pill>}
          {newlyAllowed > 0 && <Pill tone="good">{formatNumber(newlyAllowed)} newly allowed</Pill>}
          {delay && (
            <Pill>
              Crawl-delay {seconds(delay.before)} → {seconds(delay.after)}
            </Pill>
          )}
        </>
      }
    >
      <ul class="flips">
        {flips.slice(0, shown).map((flip) => (
          <FlipRow key={flip.path} flip={flip} onLine={onLine} />
        ))}
      </ul>
      {flips.length > shown ? (
        <div>
          <Button look="compact" onClick={() => setShown(shown + MORE_SHOWN)}>
            Show more
          </Button>
        </div>
      ) : (
        unlisted > 0 && (
          <p class="muted small">And {formatNumber(unlisted)} more. The URLs view lists every verdict.</p>
        )
      )}
      {names.length > 4 && (
        <Disclosure kind="small muted all-names" summary={`All ${names.length} crawlers`}>
          {names.join(', ')}
        </Disclosure>
      )}
    </Disclosure>
  );
}

const FlipRow = ({
  flip: { path, isExample, before, after },
  onLine,
}: {
  flip: Flip;
  onLine?: ShowLine;
}): JSX.Element => (
  <li>
    <span class="row turn">
      <OutcomeMark outcome={before.outcome} />
      <Icon name="arrow" />
      <OutcomeMark outcome={after.outcome} />
    </span>
    <div class="grow">
      <p>
        <SiteText>{path}</SiteText>{' '}
        {isExample ? (
          <span class="muted small">{path === ANY_PAGE ? 'example of any other page' : 'example'}</span>
        ) : (
          <Pill tone="accent">your URL</Pill>
        )}
      </p>
      <p class="muted small">
        <VerdictReason verdict={after} most={80} />{' '}
        {after.rule && <LineLink line={after.rule.line} onLine={onLine} />}
        {before.rule && (
          <>
            {' '}
            · was <VerdictReason verdict={before} most={80} />
          </>
        )}
      </p>
    </div>
  </li>
);
