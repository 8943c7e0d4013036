import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { describeUnchecked, summariseDiagnosis } from '../../lib/answers/diagnosis/summary.ts';
import { crawlerCopyOf } from '../../lib/answers/report/crawler-copy.ts';
import type { CrawlerReport } from '../../lib/answers/report/crawler-report.ts';
import type { ReportInput } from '../../lib/answers/report/input.ts';
import type { ReportWithoutFindings } from '../../lib/answers/report/report.ts';
import { visible } from '../../lib/base/text/visible.ts';
import { originOf } from '../../lib/base/url/parse.ts';
import type { OpenedTab, PopupClient } from '../../lib/client/browser.ts';
import { isKnownToRender } from '../../lib/engine/crawlers/scripts.ts';
import type { KnownCrawler } from '../../lib/engine/crawlers/types.ts';
import { CauseDetail, CauseView, NoteView } from '../report/CauseView.tsx';
import { Button } from '../ui/Button.tsx';
import { Notice } from '../ui/Notice.tsx';
import { Progress } from '../ui/Progress.tsx';
import { CrawlerCopy } from './CrawlerCopy.tsx';
import { LinkOutlines } from './LinkOutlines.tsx';
import { PageFacts } from './PageFacts.tsx';
import type { EvidenceState } from './use-evidence.ts';

interface Props {
  client: PopupClient;
  /** Null for a typed path, whose page is not open. */
  opened: OpenedTab | null;
  input: ReportInput;
  answers: ReportWithoutFindings;
  checks: EvidenceState;
}

export function PagePanel({ client, opened, input, answers, checks }: Props): JSX.Element {
  const { page, crawlers, robots } = answers;
  const [primary, crawler] = [crawlers[0] as CrawlerReport, input.crawlers[0] as KnownCrawler];
  const { causes, target } = primary.diagnosis;
  const { cause: headed } = summariseDiagnosis(primary, robots);
  const site = originOf(input.url);
  const copy = useMemo(() => crawlerCopyOf(input, crawler), [input, crawler]);
  const whyNotRendered = client.renderer.whyNot();

  return (
    <>
      {[...causes, ...(target?.causes ?? [])].map((cause, index) => (
        <div key={`${index} ${cause.id}`} class={cause.effect === 'note' ? 'section note' : 'section stack'}>
          {index === causes.length && <p class="eyebrow">At the redirect’s target</p>}
          {cause === headed ? (
            <div class="cause-view" data-cause={cause.id}>
              <CauseDetail cause={cause} site={site} />
            </div>
          ) : cause.effect === 'note' ? (
            <NoteView cause={cause} site={site} />
          ) : (
            <CauseView cause={cause} site={site} />
          )}
        </div>
      ))}
      <FullCheck primary={primary} checks={checks} />
      {copy && <CrawlerCopy crawler={crawler} copy={copy} />}
      {isKnownToRender(crawler) && !copy?.rendered && (
        <div class="section row offer small">
          <p class="grow muted">
            {whyNotRendered ?? 'Run its scripts, apart from your cookies and storage.'}
          </p>
          {!whyNotRendered && (
            <Button look="compact" disabled={checks.fullCheck.busy} onClick={checks.render}>
              See it as {crawler.token}
            </Button>
          )}
        </div>
      )}
      {opened && (
        <div class="section row offer small">
          <p class="grow muted">Follow its links and sitemaps, and diagnose every page.</p>
          <Button look="compact" onClick={() => client.openWorkbench(opened.tab.id, 'site')}>
            Check the whole site
          </Button>
        </div>
      )}
      {(page?.headersSeen || page?.documentSeen) && (
        <PageFacts url={input.url} page={page} crawlers={crawlers} />
      )}
      {opened?.document && (
        <LinkOutlines
          labels={opened.outlines ?? null}
          input={input}
          setOutlines={(isOn) => client.setOutlines(opened.tab.id, isOn)}
        />
      )}
    </>
  );
}

function FullCheck({ primary, checks }: { primary: CrawlerReport; checks: EvidenceState }): JSX.Element {
  const { diagnosis, token } = primary;
  const { evidence, fullCheck: task, runFullCheck } = checks;
  const isDone = Boolean(evidence?.asCrawler);
  const unchecked = describeUnchecked(diagnosis);
  return (
    <div class="section stack small full-check" aria-live="polite">
      <Progress task={task} />
      {!task.progress && (
        <div class="row offer">
          <p class="grow muted">
            {isDone
              ? `The full check is done${diagnosis.causes.length === 0 ? ', and found nothing wrong' : ''}.`
              : `Request the page as ${token}, and check its canonical, hreflang and sitemaps.`}
          </p>
          <Button look="compact" onClick={runFullCheck}>
            {isDone ? 'Run again' : 'Run full check'}
          </Button>
        </div>
      )}
      {task.notice}
      {isDone && unchecked.length > 0 && <Notice title="Not checked">{visible(unchecked.join(' '))}</Notice>}
    </div>
  );
}
