import type { JSX } from 'preact';
import type { CrawlerReport } from '../../lib/answers/report/crawler-report.ts';
import type { PageReport } from '../../lib/answers/report/page-report.ts';
import { CANONICAL_LABELS, meaningOf, pageRuleText } from '../../lib/answers/report/page-wording.ts';
import type { PageRule } from '../../lib/answers/signals/page-rules.ts';
import { listOf } from '../../lib/base/text/phrases.ts';
import { visible } from '../../lib/base/text/visible.ts';
import { originOf } from '../../lib/base/url/parse.ts';
import { Redirects, SiteLink, SiteText } from '../report/parts.tsx';

const MOST_RULES = 40;

interface Props {
  url: string;
  page: PageReport;
  crawlers: CrawlerReport[];
}

export function PageFacts({ url, page, crawlers }: Props): JSX.Element {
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
