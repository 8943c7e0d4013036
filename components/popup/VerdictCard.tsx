import type { ComponentChildren, JSX } from 'preact';
import type { DiagnosisTone } from '../../lib/diagnosis/summary.ts';
import { STEP_LABELS, summariseDiagnosis } from '../../lib/diagnosis/summary.ts';
import type { CrawlerReport } from '../../lib/report/crawler-report.ts';
import type { FileReport } from '../../lib/report/file-report.ts';
import { LOGIN_NOTE, mainDisagreement, otherHostOf, READING_LABELS } from '../../lib/report/wording.ts';
import { isUnreachable } from '../../lib/snapshot/state.ts';
import { OUTCOME_LABELS, reasonWithLine } from '../../lib/snapshot/verdict-wording.ts';
import { clip, formatDuration } from '../../lib/text/phrases.ts';
import { visible } from '../../lib/text/visible.ts';
import { TONE_ICONS } from '../report/CauseView.tsx';
import { LineLink, Mark, type ShowLine, SiteText, VerdictReason } from '../report/parts.tsx';

interface Props {
  primary: CrawlerReport;
  file: FileReport;

  /** The user has typed another path. */
  isTrial: boolean;
  /** Leaves out the remarks, to give the open panel room. */
  isBrief: boolean;
  /** Absent until the file is there to be shown. */
  onLine?: ShowLine;
  onSteps?: () => void;
  children?: ComponentChildren;
}

const STEP_STATES: Record<DiagnosisTone, string> = {
  good: 'fine',
  warn: 'needs a look',
  bad: 'stops the page',
  plain: 'not checked',
};

export function VerdictCard({
  primary,
  file,
  isTrial,
  isBrief,
  onLine,
  onSteps,
  children,
}: Props): JSX.Element {
  const { token, outcome, rule, group, writtenDelay, lastGood } = primary;
  const { tone, headline, doubt, steps } = summariseDiagnosis(primary, file);
  const isDown = isUnreachable(file.state);
  const otherHost = otherHostOf(file);
  const disagreement = mainDisagreement(primary.disagreements);
  const wait = file.retryAfter ? Date.parse(file.retryAfter) - Date.now() : 0;
  return (
    <section class="verdict" data-tone={tone} aria-live="polite">
      <Mark tone={tone} icon={outcome === 'allowed' && tone === 'plain' ? 'check' : TONE_ICONS[tone]} large />
      <div class="grow">
        <h2 elementtiming="verdict">{headline}</h2>
        {isDown && (
          <p>
            For now that counts as {OUTCOME_LABELS[outcome].toLowerCase()} for {token}.
          </p>
        )}
        {(rule || !file.notice) && (
          <p class="cause">
            <VerdictReason verdict={primary} most={90} />
          </p>
        )}
        {!isDown && file.notice && (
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
        {doubt && !isTrial && outcome === 'allowed' && <p class="where">{visible(doubt)}</p>}
        {otherHost && <p class="where">robots.txt redirects to {otherHost}, whose file applies.</p>}
        {file.usedLogin && file.state !== 'denied' && <p class="where">{LOGIN_NOTE}</p>}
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
        </div>
        {children}
      </div>
      <button type="button" class="steps-row" onClick={onSteps}>
        {steps.map((each) => (
          <span key={each.step} class="row" title={STEP_STATES[each.tone]}>
            <Mark tone={each.tone} icon={each.tone === 'plain' ? 'dash' : TONE_ICONS[each.tone]} />
            {STEP_LABELS[each.step]}
            <span class="unseen">: {STEP_STATES[each.tone]}. </span>
          </span>
        ))}
      </button>
    </section>
  );
}
