import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { AI_USES } from '../../../lib/crawlers/purposes.ts';
import { flipPolicy, policyOf, setPolicy } from '../../../lib/policy/ai-block.ts';
import { AI_WORDING } from '../../../lib/report/ai-wording.ts';
import { parse } from '../../../lib/robots/parse.ts';
import { useAction } from '../../ui/use-action.tsx';
import type { DraftState } from '../use-draft.ts';

export function AiSwitches({ draft }: { draft: DraftState }): JSX.Element {
  const policy = useMemo(() => policyOf(parse(draft.bytes)), [draft.bytes]);
  const action = useAction();
  const edit = (change: (text: string) => string) => () =>
    action.run(() => draft.setText(change(draft.text)));
  return (
    <section class="ai-switches stack" aria-label="AI policy">
      <h3 class="eyebrow">AI policy</h3>
      <div class="switches">
        {AI_USES.map((use) => {
          const { stance, blocked, of } = policy[use];
          const isMixed = stance === 'allow' && blocked > 0;
          return (
            <div key={use}>
              <button
                type="button"
                class="switch row"
                role="switch"
                aria-checked={stance === 'allow'}
                title={AI_WORDING[use].cost}
                onClick={edit((text) => flipPolicy(text, use))}
              >
                <span class="track" />
                <span>
                  <strong>{AI_WORDING[use].short}</strong>{' '}
                  <span class="muted small">
                    {stance === 'refuse'
                      ? 'Refused'
                      : isMixed
                        ? `${blocked} of ${of} blocked`
                        : 'Not blocked'}
                  </span>
                </span>
              </button>
              {isMixed && (
                <button
                  type="button"
                  class="link small"
                  onClick={edit((text) => setPolicy(text, use, 'allow'))}
                >
                  Allow all {of}
                </button>
              )}
            </div>
          );
        })}
      </div>
      {action.notice}
    </section>
  );
}
