import { structuredPatch } from 'diff';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { formatNumber } from '../../../lib/base/text/phrases.ts';
import { openDraft } from '../../../lib/jobs/drafts/draft.ts';
import { type Snapshot, wasFileRead } from '../../../lib/net/snapshot/snapshot.ts';
import { SiteText } from '../../report/parts.tsx';
import { Card } from '../Card.tsx';
import { type ChangesProps, ChangesView } from './ChangesView.tsx';

const MOST_LINES = 2000;
const TIME_LIMIT_MS = 1500;

const textOf = ({ body, status }: Snapshot): string =>
  body.length > 0 ? `${openDraft(body).text.trimEnd()}\n` : `(no file: ${status})\n`;

/** Two files side by side: the verdicts that flip, and the lines that differ. */
export const Compare = (props: ChangesProps): JSX.Element => (
  <div class="compare">
    <Card label="What changes">
      <ChangesView {...props} />
    </Card>
    {wasFileRead(props.before) && wasFileRead(props.after) && (
      <Card label="Lines that differ">
        <TextDiff {...props} />
      </Card>
    )}
  </div>
);

function TextDiff({ before, after }: ChangesProps): JSX.Element {
  const rows = useMemo(
    () =>
      structuredPatch('', '', textOf(before), textOf(after), '', '', {
        context: 3,
        timeout: TIME_LIMIT_MS,
      })?.hunks.flatMap(({ oldStart, newStart, lines }) => {
        let [old, now] = [oldStart, newStart];
        return lines.map((line, index) => ({
          sign: line[0],
          text: line.slice(1),
          old: line[0] === '+' ? null : old++,
          now: line[0] === '-' ? null : now++,
          isFirst: index === 0,
        }));
      }),
    [before, after],
  );
  if (!rows)
    return <p class="padded muted">The files have too little in common to be compared line by line.</p>;
  if (rows.length === 0) return <p class="padded muted">None.</p>;
  return (
    <div class="diff">
      {rows.slice(0, MOST_LINES).map(({ sign, text, old, now, isFirst }, index) => (
        <p
          key={index}
          class={isFirst ? 'hunk' : ''}
          data-tone={sign === '+' ? 'good' : sign === '-' ? 'bad' : undefined}
        >
          <span class="number">{old}</span>
          <span class="number">{now}</span>
          <strong class="toned">{sign === '-' ? '−' : sign}</strong>
          <SiteText>{text}</SiteText>
        </p>
      ))}
      {rows.length > MOST_LINES && (
        <div class="padded muted">And {formatNumber(rows.length - MOST_LINES)} more lines.</div>
      )}
    </div>
  );
}
