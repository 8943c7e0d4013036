import type { ComponentChildren, JSX } from 'preact';
import type { CrawlerReport } from '../../lib/report/crawler-report.ts';
import type { PageReport } from '../../lib/report/page-report.ts';
import { CANONICAL_LABELS, indexabilityOf, meaningOf, pageRuleText } from '../../lib/report/page-wording.ts';
import type { PageRule } from '../../lib/signals/page-rules.ts';
import { listOf } from '../../lib/text/phrases.ts';
import { visible } from '../../lib/text/visible.ts';
import { Mark, OUTCOME_LOOKS, Redirects, SiteLink, SiteText } from '../report/parts.tsx';
import { Empty } from '../ui/Notice.tsx';

const LOOKS = {
  yes: OUTCOME_LOOKS.allowed,
  no: { tone: 'warn', icon: 'cross' },
  unconfirmed: OUTCOME_LOOKS.unconfirmed,
} as const;

const MOST_RULES = 40;

interface Props {
  page: PageReport | null;
  crawlers: CrawlerReport[];
  isReading: boolean;
  children: ComponentChildren;
}

export function PagePanel({ page, crawlers, isReading, children }: Props): JSX.Element {
  const [primary] = crawlers;
  if (!page || !primary) {
    return (
      <Empty icon="info" title="That page is not open">
        <p>
          Tags and headers are read from the page in the tab. Open the path that you typed to see its own.
        </p>
      </Empty>
    );
  }
  if (isReading) return <Empty icon="info" title="Reading the page…" />;
  const { answer, title, text } = indexabilityOf(primary, page);
  const { canonical } = page;
  const toldNoindex = crawlers
    .filter(({ indexing }) => indexing?.state === 'noindex')
    .map(({ token }) => token);
  return (
    <>
      <div class="section answer">
        <Mark {...LOOKS[answer]} />
        <div class="grow">
          <h3>{title}</h3>
          <p class="muted small">{visible(text)}</p>
        </div>
      </div>
      <dl class="section facts small">
        {toldNoindex.length > 0 && (
          <>
            <dt>noindex for</dt>
            <dd>
              {toldNoindex.length === crawlers.length ? 'Every chosen crawler' : listOf(toldNoindex, 8)}
            </dd>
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
        {page.redirects.length > 0 && (
          <>
            <dt>Redirects</dt>
            <dd>
              <Redirects redirects={page.redirects} />
            </dd>
          </>
        )}
      </dl>
      {page.documentSeen && children}
    </>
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
