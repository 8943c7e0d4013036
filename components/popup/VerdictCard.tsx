import type { ComponentChildren, JSX } from 'preact';
import type { CrawlerReport } from '../../lib/report/crawler-report.ts';
import { mainDisagreement } from '../../lib/report/disagreements.ts';
import type { FileReport } from '../../lib/report/file-report.ts';
import { pageRuleText } from '../../lib/report/page-wording.ts';
import type { PageStatus } from '../../lib/report/status.ts';
import { pageStatusOf } from '../../lib/report/status.ts';
import { headline, OUTCOME_LABELS, READING_LABELS, reasonWithLine } from '../../lib/report/wording.ts';
import { clip, formatDuration } from '../../lib/text/phrases.ts';
import { visible } from '../../lib/text/visible.ts';
import { LineLink, Mark, OUTCOME_LOOKS, type ShowLine, SiteText, VerdictReason } from '../report/parts.tsx';
import type { IconName } from '../ui/Icon.tsx';
import type { Tone } from '../ui/Notice.tsx';

interface Props {
  primary: CrawlerReport;
  file: FileReport;
  pageStatus?: number;
  /** The user has typed another path. */
  isTrial: boolean;
  /** Leaves out the remarks, to give the open panel room. */
  isBrief: boolean;
  /** Absent until the file is there to be shown. */
  onLine?: ShowLine;
  children?: ComponentChildren;
}

const WARNING = { tone: 'warn', icon: 'exclaim' } as const;

const LOOKS: Record<PageStatus, { tone: Tone; icon: IconName }> = {
  file_unreachable: WARNING,
  noindex: WARNING,
  allowed_by_default: WARNING,
  allowed: OUTCOME_LOOKS.allowed,
  blocked: OUTCOME_LOOKS.disallowed,
  unconfirmed: OUTCOME_LOOKS.unconfirmed,
};

export function VerdictCard({
  primary,
  file,
  pageStatus,
  isTrial,
  isBrief,
  onLine,
  children,
}: Props): JSX.Element {
  const { token, outcome, rule, group, writtenDelay, lastGood } = primary;
  const status = pageStatusOf(primary, file);
  const isUnreachable = status === 'file_unreachable';
  const noindex = status === 'noindex' ? primary.indexing?.decidedBy : null;
  const pageFails = pageStatus !== undefined && pageStatus >= 400;
  const look = LOOKS[status];
  const disagreement = mainDisagreement(primary.disagreements);
  const wait = file.retryAfter ? Date.parse(file.retryAfter) - Date.now() : 0;
  return (
    <section class="verdict" data-tone={look.tone} aria-live="polite">
      <Mark {...look} large />
      <div class="grow">
        <h2 elementtiming="verdict">
          {isUnreachable ? file.notice?.title : headline(outcome, token)}
          {noindex && ', but noindex'}
        </h2>
        {isUnreachable && (
          <p>
            For now that counts as {OUTCOME_LABELS[outcome].toLowerCase()} for {token}.
          </p>
        )}
        {(rule || !file.notice) && (
          <p class="cause">
            <VerdictReason verdict={primary} most={90} />
          </p>
        )}
        {!isUnreachable && file.notice && (
          <p>
            <strong>{file.notice.title}.</strong>
          </p>
        )}
        {(group || isTrial) && (
          <p class="where">
            {rule && (
              <>
                <LineLink line={rule.line} onLine={onLine} />
                {' · '}
              </>
            )}
            {group && (
              <span>
                {rule ? 'group' : 'in the group for'} <SiteText most={40}>{group.agent}</SiteText>
              </span>
            )}
            {isTrial && `${group ? ' · ' : ''}for the path that you typed`}
          </p>
        )}
        {writtenDelay && (
          <p class="where">
            Crawl-delay {writtenDelay.seconds} s ({writtenDelay.note})
          </p>
        )}
        {noindex && (
          <p class="where">
            The page says <SiteText>{pageRuleText(noindex)}</SiteText> in{' '}
            {noindex.source === 'meta' ? 'a meta tag' : 'a header'}.
          </p>
        )}
        {pageFails && (
          <p class="where">
            <strong>The page itself answered {pageStatus}.</strong>
          </p>
        )}
        <div class="remarks" hidden={isBrief}>
          {file.notice && <p>{visible(file.notice.text)}</p>}
          {wait > 0 && <p>The site asks crawlers to retry in {formatDuration(wait)}.</p>}
          {lastGood && (
            <p>
              <strong>Last good copy: </strong>
              {OUTCOME_LABELS[lastGood.outcome].toLowerCase()}. {visible(clip(reasonWithLine(lastGood), 90))}
            </p>
          )}
          {disagreement && file.state === 'ok' && (
            <p>
              <strong>
                {OUTCOME_LABELS[disagreement.outcome]} in the {READING_LABELS[disagreement.reading]} reading.{' '}
              </strong>
              {disagreement.why}
            </p>
          )}
          {children}
        </div>
      </div>
    </section>
  );
}
