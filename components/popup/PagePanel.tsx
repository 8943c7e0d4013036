import type { ComponentChildren, JSX } from 'preact';
import { describeUnchecked } from '../../lib/diagnosis/summary.ts';
import type { CrawlerReport } from '../../lib/report/crawler-report.ts';
import type { PageReport } from '../../lib/report/page-report.ts';
import { CANONICAL_LABELS, meaningOf, pageRuleText } from '../../lib/report/page-wording.ts';
import type { PageRule } from '../../lib/signals/page-rules.ts';
import { listOf } from '../../lib/text/phrases.ts';
import { visible } from '../../lib/text/visible.ts';
import { originOf } from '../../lib/url/parse.ts';
import { CauseView } from '../report/CauseView.tsx';
import { Redirects, SiteLink, SiteText } from '../report/parts.tsx';
import { Button } from '../ui/Button.tsx';
import { Notice } from '../ui/Notice.tsx';
import { Progress } from '../ui/Progress.tsx';
import type { FullCheckState } from './use-full-check.ts';

const MOST_RULES = 40;

interface Props {
  url: string;
  page: PageReport | null;
  crawlers: CrawlerReport[];
  fullCheck: FullCheckState;
  children: ComponentChildren;
}

export function PagePanel({
  url,
  page,
  crawlers,
  fullCheck: { check, task, run },
  children,
}: Props): JSX.Element {
  const { diagnosis, token } = crawlers[0] as CrawlerReport;
  const { causes, target } = diagnosis;
  const site = originOf(url);
  const unchecked = describeUnchecked(diagnosis);
  return (
    <>
      {[...causes, ...(target?.causes ?? [])].map((cause, index) => (
        <div key={index} class="section stack">
          {index === causes.length && <p class="eyebrow">At the redirect’s target</p>}
          <CauseView cause={cause} site={site} />
        </div>
      ))}
      <div class="section stack small full-check" aria-live="polite">
        <Progress task={task} />
        {!task.progress && (
          <div class="row">
            <p class="grow muted">
              {check
                ? `The full check for ${token} is done${causes.length === 0 ? ', and found no cause' : ''}.`
                : `Also ask as ${token}, and check the served HTML, link targets and sitemaps.`}
            </p>
            <Button look="compact" onClick={run}>
              {check ? 'Run again' : 'Run full check'}
            </Button>
          </div>
        )}
        {task.notice}
        {check && unchecked.length > 0 && <Notice title="Not checked">{visible(unchecked.join(' '))}</Notice>}
      </div>
      {page && <PageFacts url={url} page={page} crawlers={crawlers} />}
      {page?.documentSeen && children}
    </>
  );
}

function PageFacts({
  url,
  page,
  crawlers,
}: Pick<Props, 'url' | 'crawlers'> & { page: PageReport }): JSX.Element {
  const { canonical } = page;
  const toldNoindex = crawlers
    .filter(({ indexing }) => indexing?.state === 'noindex')
    .map(({ token }) => token);
  return (
    <dl class="section facts small">
      {toldNoindex.length > 0 && (
        <>
          <dt>noindex for</dt>
          <dd>{toldNoindex.length === crawlers.length ? 'Every chosen crawler' : listOf(toldNoindex, 8)}</dd>
        </>
      )}
      <dt>Meta robots</dt>
      <dd>
        {page.documentSeen ? (
          <Rules rules={page.rules.filter(({ source }) => source === 'meta')} />
        ) : (
          'The page could not be read'
        )}
      </dd>
      <dt>X-Robots-Tag</dt>
      <dd>
        {page.headersSeen ? (
          <Rules rules={page.rules.filter(({ source }) => source === 'header')} />
        ) : (
          <>
            Headers not seen.{' '}
            <span class="muted">Reload the page; a service worker may still hide them.</span>
          </>
        )}
      </dd>
      <dt>Canonical</dt>
      <dd>
        {CANONICAL_LABELS[canonical.state]}
        {canonical.links.slice(0, MOST_RULES).map(({ href, url, source, misplaced }, index) => (
          <p key={index}>
            <SiteLink url={url}>{href}</SiteLink>{' '}
            <span class="muted">
              {source === 'header' ? '· from the Link header' : '· from a <link> element'}
              {misplaced && ', ignored outside <head>'}
              {!url && ', not a valid URL'}
            </span>
          </p>
        ))}
      </dd>
      <dt>Status</dt>
      <dd>{page.status ?? 'Not seen'}</dd>
      {page.headersFor && page.headersFor !== url && (
        <>
          <dt>Headers sent for</dt>
          <dd>
            <SiteText>{page.headersFor.replace(originOf(url), '')}</SiteText>
          </dd>
        </>
      )}
      {page.redirects.length > 0 && (
        <>
          <dt>Redirects</dt>
          <dd>
            <Redirects redirects={page.redirects} />
          </dd>
        </>
      )}
    </dl>
  );
}

const Rules = ({ rules }: { rules: PageRule[] }): JSX.Element => (
  <>
    {rules.length === 0 && 'None'}
    {rules.slice(0, MOST_RULES).map((rule, index) => (
      <p key={index} title={visible(rule.written)}>
        <SiteText>{pageRuleText(rule)}</SiteText>{' '}
        <span class="muted">
          {meaningOf(rule)}
          {rule.agent && (
            <strong>
              {' '}
              · {rule.agent}
              {rule.mayBeForAll ? ', or perhaps all' : ' only'}
            </strong>
          )}
        </span>
      </p>
    ))}
    {rules.length > MOST_RULES && <p class="muted">and {rules.length - MOST_RULES} more</p>}
  </>
);
