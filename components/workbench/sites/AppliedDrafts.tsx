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
import { ChangesView } from '../changes/ChangesView.tsx';

const NO_CRAWLERS: KnownCrawler[] = [];

interface Props {
  client: WorkbenchClient;
  applied: AppliedPolicy[];
  onSite: (site: string) => unknown;
}

export function AppliedDrafts({ client, applied, onSite }: Props): JSX.Element {
  const drafted = applied.filter((each) => 'draft' in each).length;
  return (
    <section class="card" aria-label="Drafts">
      <div class="card-head row wrap">
        <h2 class="grow">
          The AI policy is in {count(drafted, 'draft')}
          {drafted < applied.length &&
            `, and ${count(applied.length - drafted, 'site was', 'sites were')} left out`}
        </h2>
        <Button
          icon="download"
          disabled={drafted === 0}
          onClick={() => download('robots-drafts.zip', [zipDrafts(applied)], 'application/zip')}
        >
          Download as zip
        </Button>
      </div>
      <ShowMore items={applied} first={20}>
        {(each, index) => (
          <li key={each.origin}>
            <Disclosure
              kind="effect"
              startsOpen={index === 0}
              summary={
                <>
                  <strong class="grow">{siteName(each.origin)}</strong>
                  {'problem' in each && <Pill tone="warn">Left out</Pill>}
                </>
              }
            >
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
