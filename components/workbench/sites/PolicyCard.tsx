import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { count } from '../../../lib/base/text/phrases.ts';
import { visible } from '../../../lib/base/text/visible.ts';
import type { PolicyStore } from '../../../lib/client/policy-store.ts';
import { searchPathsIn } from '../../../lib/jobs/policy/edit-policy.ts';
import { choicesIn, listsOf, POLICY_FILE } from '../../../lib/jobs/policy/policy.ts';
import { SiteText } from '../../report/parts.tsx';
import { Button, FileButton } from '../../ui/Button.tsx';
import { Disclosure } from '../../ui/Disclosure.tsx';
import { download } from '../../ui/download.ts';
import { TextArea } from '../../ui/fields.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { useTask } from '../../ui/use-task.tsx';
import { AiChoiceForm } from '../AiChoiceForm.tsx';
import { PathsField } from '../PathsField.tsx';

const SEARCH_FIELDS = [
  { wanted: 'allowed', label: 'Search engines must be able to crawl', example: '/products/, /blog/' },
  { wanted: 'disallowed', label: 'Search engines must be kept out of', example: '/cart/, /admin/' },
] as const;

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
      <AiChoiceForm
        choices={policy ? choicesIn(policy) : { stances: {} }}
        neither="No stance"
        onChange={(...choice) => action.run(() => store.setStance(...choice))}
      />
      <div class="padded stack">
        {SEARCH_FIELDS.map(({ wanted, ...field }) => (
          <PathsField
            key={wanted}
            {...field}
            name={wanted}
            value={policy ? searchPathsIn(text, wanted) : []}
            onChange={(patterns) => store.setSearchPaths(wanted, patterns)}
          />
        ))}
        <Disclosure kind="exceptions small" summary="Advanced: the policy file" startsOpen={problem !== null}>
          <TextArea
            name="policy"
            rows={8}
            label="The policy file"
            placeholder={'version: 1\nexpect:\n  - crawlers: [Googlebot, bingbot]\n    allowed: [/, /shop/*]'}
            value={typed ?? text}
            onInput={type}
          />
        </Disclosure>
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
