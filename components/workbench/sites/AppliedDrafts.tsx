import type { JSX } from 'preact';
import { count } from '../../../lib/base/text/phrases.ts';
import { visible } from '../../../lib/base/text/visible.ts';
import type { WorkbenchClient } from '../../../lib/client/workbench.ts';
import type { KnownCrawler } from '../../../lib/engine/crawlers/types.ts';
import { siteName } from '../../../lib/jobs/drafts/open.ts';
import { NO_URLS } from '../../../lib/jobs/inputs/url-set.ts';
import { type AppliedPolicy, zipDrafts } from '../../../lib/jobs/sites/apply-policy.ts';
import { Button } from '../../ui/Button.tsx';
import { Disclosure } from '../../ui/Disclosure.tsx';
import { download } from '../../ui/download.ts';
import { Notice, Pill } from '../../ui/Notice.tsx';
import { ShowMore } from '../../ui/ShowMore.tsx';
import { useTask } from '../../ui/use-task.tsx';
import { ChangesView } from '../changes/ChangesView.tsx';

const NO_CRAWLERS: KnownCrawler[] = [];

interface Props {
  client: WorkbenchClient;
  applied: AppliedPolicy[];
  onSite: (site: string) => unknown;
}

export function AppliedDrafts({ client, applied, onSite }: Props): JSX.Element {
  const drafts = applied.filter((each) => 'draft' in each);
  const [drafted, unfinished] = [drafts.length, drafts.filter(({ left }) => left.length > 0).length];
  const zipping = useTask();
  const save = async (): Promise<void> =>
    download(
      'robots-drafts.zip',
      [
        await zipDrafts(
          client.saved,
          drafts.map(({ origin }) => origin),
        ),
      ],
      'application/zip',
    );
  return (
    <section class="card" aria-label="Drafts">
      <div class="card-head row wrap">
        <h2 class="grow">
          The AI policy is in {count(drafted, 'draft')}, not published yet
          {unfinished > 0 && `; ${count(unfinished, 'needs', 'need')} more work`}
          {drafted < applied.length &&
            `, and ${count(applied.length - drafted, 'site was', 'sites were')} left out`}
        </h2>
        <Button icon="download" disabled={drafted === 0} onClick={() => zipping.run(save)}>
          Download as zip
        </Button>
      </div>
      {zipping.notice && <div class="padded">{zipping.notice}</div>}
      <ShowMore items={applied} first={20}>
        {(each, index) => (
          <li key={each.origin}>
            <Disclosure
              kind="effect"
              startsOpen={index === 0}
              summary={
                <>
                  <strong class="grow">{siteName(each.origin)}</strong>
                  {'problem' in each ? (
                    <Pill tone="warn">Left out</Pill>
                  ) : each.left.length > 0 ? (
                    <Pill tone="warn">{each.left.length} left to do</Pill>
                  ) : (
                    <Pill tone="good">Passes the policy</Pill>
                  )}
                </>
              }
            >
              {'left' in each &&
                each.left.map(({ title, effect }) => (
                  <Notice key={title} tone="warn" title={visible(title)}>
                    {visible(effect)}
                  </Notice>
                ))}
              {'draft' in each ? (
                <div class="card">
                  <ChangesView
                    workspace={{ client, crawlers: NO_CRAWLERS, reading: null, own: NO_URLS }}
                    names={[siteName(each.origin), 'the draft']}
                    before={each.live}
                    after={each.draft}
                  />
                </div>
              ) : (
                <Notice tone="warn">{visible(each.problem)}</Notice>
              )}
              <div>
                <Button look="compact" onClick={() => onSite(each.origin)}>
                  Open the site
                </Button>
              </div>
            </Disclosure>
          </li>
        )}
      </ShowMore>
    </section>
  );
}
