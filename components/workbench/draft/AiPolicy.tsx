import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { AI_WORDING } from '../../../lib/answers/report/ai-wording.ts';
import type { DraftStore } from '../../../lib/client/draft-store.ts';
import { AI_USES, communityCrawlersFor } from '../../../lib/engine/crawlers/purposes.ts';
import { type AiChoices, choicesOf, writeChoices } from '../../../lib/jobs/policy/ai-block.ts';
import type { Stance } from '../../../lib/jobs/policy/ai-preferences.ts';
import { describeUseState, stateOfUse } from '../../../lib/jobs/policy/ai-state.ts';
import { robotsOf } from '../../../lib/net/snapshot/snapshot.ts';
import { Checkbox } from '../../ui/fields.tsx';
import { Segments } from '../../ui/Segments.tsx';
import { useTask } from '../../ui/use-task.tsx';

const STANCE_OPTIONS: [Stance | undefined, string][] = [
  ['allow', 'Allow'],
  ['refuse', 'Refuse'],
  [undefined, 'Leave as is'],
];

export function AiPolicy({ draft }: { draft: DraftStore }): JSX.Element {
  const [{ snapshot }, { text }] = [draft.settled.value, draft.state.value];
  const states = useMemo(
    () => AI_USES.map((use) => ({ use, ...stateOfUse(robotsOf(snapshot), use) })),
    [snapshot],
  );
  const choices = useMemo(() => choicesOf(text), [text]);
  const action = useTask();
  const write = (change: Partial<AiChoices>): Promise<boolean> =>
    action.run(() => draft.setText(writeChoices(text, { ...choices, ...change })));
  const community = AI_USES.filter((use) => choices.stances[use] === 'refuse').flatMap(communityCrawlersFor);

  return (
    <section class="ai-policy stack" aria-label="AI policy">
      {states.map(({ use, ...state }) => (
        <div key={use} class="row wrap">
          <p class="grow" title={AI_WORDING[use].cost}>
            <strong>{AI_WORDING[use].short}</strong>{' '}
            <span class="muted small">{describeUseState(state)}</span>
          </p>
          <Segments
            name={use}
            label={AI_WORDING[use].short}
            options={STANCE_OPTIONS}
            value={choices.stances[use]}
            onChange={(stance) => write({ stances: { ...choices.stances, [use]: stance } })}
          />
        </div>
      ))}
      {community.length > 0 && (
        <label class="row small">
          <Checkbox
            checked={choices.withCommunity}
            onChange={(isChecked) => write({ withCommunity: isChecked })}
          />
          Also refuse {community.length} names that are known only from community lists
        </label>
      )}
      {action.notice}
    </section>
  );
}
