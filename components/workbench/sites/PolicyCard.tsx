import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { AI_WORDING } from '../../../lib/answers/report/ai-wording.ts';
import { count } from '../../../lib/base/text/phrases.ts';
import { visible } from '../../../lib/base/text/visible.ts';
import type { PolicyStore } from '../../../lib/client/policy-store.ts';
import { AI_USES } from '../../../lib/engine/crawlers/purposes.ts';
import type { Stance } from '../../../lib/jobs/policy/ai-preferences.ts';
import { listsOf, POLICY_FILE } from '../../../lib/jobs/policy/policy.ts';
import { SiteText } from '../../report/parts.tsx';
import { Button, FileButton } from '../../ui/Button.tsx';
import { download } from '../../ui/download.ts';
import { TextArea } from '../../ui/fields.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { Segments } from '../../ui/Segments.tsx';
import { useTask } from '../../ui/use-task.tsx';

export function PolicyCard({ store }: { store: PolicyStore }): JSX.Element {
  const { policy, problem, text } = store.state.value;
  const action = useTask();
  // What is typed runs ahead of what is stored.
  const [typed, setTyped] = useState<string | null>(null);
  if (typed === text) setTyped(null);
  function type(next: string): void {
    setTyped(next);
    action.run(() => store.setText(next));
  }

  return (
    <section class="card" aria-label="Policy">
      <div class="card-head row wrap">
        <h2 class="grow">Your policy</h2>
        <FileButton
          look="quiet"
          accept=".yaml,.yml,.json"
          onFile={(file) => action.run(() => store.open(file))}
        >
          Open
        </FileButton>
        <Button
          look="quiet"
          icon="download"
          disabled={!policy}
          onClick={() => download(POLICY_FILE, [text], 'application/yaml')}
        >
          Download
        </Button>
      </div>
      <div class="padded stack">
        {AI_USES.map((use) => (
          <div key={use} class="row wrap">
            <strong class="grow" title={AI_WORDING[use].cost}>
              {AI_WORDING[use].short}
            </strong>
            <Segments
              name={use}
              label={AI_WORDING[use].short}
              options={
                [
                  ['allow', 'Allow'],
                  ['refuse', 'Refuse'],
                  [undefined, 'No stance'],
                ] as [Stance | undefined, string][]
              }
              value={policy?.ai[use]?.value}
              onChange={(stance) => action.run(() => store.setStance(use, stance))}
            />
          </div>
        ))}
        <TextArea
          name="policy"
          rows={5}
          label="The policy file"
          placeholder={'version: 1\nexpect:\n  - crawlers: [Googlebot, bingbot]\n    allowed: [/, /shop/*]'}
          value={typed ?? text}
          onInput={type}
        />
        {problem && (
          <Notice tone="warn" isLive title="No site is held to this policy until it is fixed">
            {visible(problem)}
          </Notice>
        )}
        {(policy ? listsOf(policy) : []).map(({ value }) => (
          <div key={value} class="row small">
            <span class="grow">
              <SiteText>{value}</SiteText>{' '}
              <span class="muted">
                {policy?.lists.has(value) ? count(policy.lists.get(value)?.length ?? 0, 'URL') : 'not loaded'}
              </span>
            </span>
            <FileButton look="compact" onFile={(file) => action.run(() => store.loadList(value, file))}>
              Choose the file
            </FileButton>
          </div>
        ))}
        {action.notice}
      </div>
    </section>
  );
}
