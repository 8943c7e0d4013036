import type { JSX } from 'preact';
import { USE_LABELS } from '../../lib/answers/report/product-wording.ts';
import type { ReportWithoutFindings } from '../../lib/answers/report/report.ts';
import { visible } from '../../lib/base/text/visible.ts';
import { LineLink, type ShowLine, SiteLink, SiteText } from '../report/parts.tsx';
import { Button } from '../ui/Button.tsx';
import { Notice } from '../ui/Notice.tsx';
import { useTask } from '../ui/use-task.tsx';

interface Props {
  answers: ReportWithoutFindings;
  loadExtras: () => Promise<void>;
  onLine: ShowLine;
}

/** What else the site says about AI use, each with who has promised to read it. */
export function AiSignals({ answers: { ai, robots }, loadExtras, onLine }: Props): JSX.Element {
  const loading = useTask();
  const managed = robots.managedByCloudflare;
  return (
    <div class="section stack small ai-signals">
      {ai.uses.map(
        ({ use, statements }) =>
          statements.length > 0 && (
            <div key={use} class="stack">
              <h3 class="eyebrow">What the site states: {USE_LABELS[use]}</h3>
              {statements.map(({ written, lines, meaning, audience, committed, signal }, index) => (
                <div key={index} class="evidence">
                  <p>
                    <SiteText>{written}</SiteText> {lines[0] && <LineLink line={lines[0]} onLine={onLine} />}
                  </p>
                  <p>
                    {audience && signal !== 'page-rule' && `For ${audience}: `}
                    {meaning} <span class="muted">{committed}</span>
                  </p>
                </div>
              ))}
            </div>
          ),
      )}
      {managed && (
        <Notice tone="accent" title="Cloudflare manages part of this file">
          It adds {managed.to - managed.from + 1} lines from <LineLink line={managed.from} onLine={onLine} />.
          They are set in its dashboard, and are not in the site’s own file.
        </Notice>
      )}
      {ai.extras ? (
        <dl class="facts">
          {Object.entries({ 'tdmrep.json': ai.extras.tdmrep, 'llms.txt': ai.extras.llmsTxt }).map(
            ([name, { url, found, summary }]) => [
              <dt key={name}>{found ? <SiteLink url={url}>{name}</SiteLink> : name}</dt>,
              <dd key={url}>{visible(summary)}</dd>,
            ],
          )}
        </dl>
      ) : (
        <div class="row offer">
          <p class="grow muted">Also check tdmrep.json and llms.txt.</p>
          <Button look="compact" disabled={loading.busy} onClick={() => loading.run(loadExtras)}>
            Check both
          </Button>
        </div>
      )}
      {loading.notice}
    </div>
  );
}
