import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { count } from '../../../lib/base/text/phrases.ts';
import { visible } from '../../../lib/base/text/visible.ts';
import type { TidyEdit } from '../../../lib/jobs/drafts/tidy/tidy.ts';
import { LEFT_ALONE } from '../../../lib/jobs/drafts/tidy/tidy.ts';
import { ruleText } from '../../../lib/net/snapshot/verdict-wording.ts';
import type { ShowLine } from '../../report/parts.tsx';
import { LineLink, SiteText } from '../../report/parts.tsx';
import { Button } from '../../ui/Button.tsx';
import { Disclosure } from '../../ui/Disclosure.tsx';
import { ShowMore } from '../../ui/ShowMore.tsx';
import { useAction } from '../../ui/use-action.tsx';
import { useJob } from '../use-job.ts';
import type { Workspace } from '../workspace.ts';

export function TidyPanel({ workspace, onLine }: { workspace: Workspace; onLine: ShowLine }): JSX.Element {
  const {
    client,
    draft,
    own: { urls },
  } = workspace;
  const { text, snapshot } = draft.settled;
  const job = useJob(
    async (signal) => ({ text, ...(await client.runJob('tidy', { body: snapshot.body, urls }, { signal })) }),
    [client, text, snapshot, urls],
  );
  const [declined, setDeclined] = useState<TidyEdit[]>([]);
  const action = useAction();
  const { edits = [], leftAlone, unused = [] } = job.result ?? {};
  const accepted = edits.filter((edit) => !declined.includes(edit));

  async function apply(): Promise<string> {
    const keep = edits.filter((edit) => declined.includes(edit)).flatMap(({ lines }) => lines);
    const tidied = await client.runJob(
      'tidy',
      { body: snapshot.body, urls: [], keep },
      { signal: new AbortController().signal },
    );
    if (tidied.leftAlone) throw new Error(`The file was left alone. ${LEFT_ALONE[tidied.leftAlone]}`);
    draft.replace(tidied.output);
    return `Made ${count(tidied.edits.length, 'edit')}. It is proved that no verdict, delay or signal has changed.`;
  }

  return (
    <section class="card" aria-label="Tidy">
      <div class="card-head row">
        <h2 class="grow">Tidy</h2>
        {edits.length > 0 ? (
          <Button
            look="compact"
            disabled={accepted.length === 0 || job.result?.text !== draft.text}
            onClick={() => action.run(apply)}
          >
            Make {count(accepted.length, 'edit')}
          </Button>
        ) : (
          <span class="muted small">
            {!job.result ? job.problem : leftAlone ? 'Left alone' : 'Nothing to remove or merge'}
          </span>
        )}
      </div>
      {action.notice && <div class="padded">{action.notice}</div>}
      {leftAlone && <p class="skipped muted small">{LEFT_ALONE[leftAlone]}</p>}
      <ShowMore items={edits} first={5} kind="rows small tidy-edits">
        {(edit) => (
          <li key={edit.lines[0]} class="plain-row row">
            <label class="row grow">
              <input
                type="checkbox"
                checked={!declined.includes(edit)}
                onChange={() =>
                  setDeclined(
                    declined.includes(edit)
                      ? declined.filter((other) => other !== edit)
                      : [...declined, edit],
                  )
                }
              />
              <span class="grow">{visible(edit.reason)}</span>
            </label>
            <LineLink line={edit.lines[0] as number} onLine={onLine} />
          </li>
        )}
      </ShowMore>
      {unused.length > 0 && (
        <Disclosure
          kind="crossings small"
          summary={`${count(unused.length, 'rule matches', 'rules match')} none of your ${count(urls.length, 'URL')}`}
        >
          <p class="skipped muted">
            They are not removed: they may be there for URLs that are not in your list.
          </p>
          <ShowMore items={unused} first={10}>
            {(rule) => (
              <li key={rule.line} class="plain-row row">
                <span class="grow">
                  <SiteText>{ruleText(rule)}</SiteText>
                </span>
                <LineLink line={rule.line} onLine={onLine} />
              </li>
            )}
          </ShowMore>
        </Disclosure>
      )}
    </section>
  );
}
