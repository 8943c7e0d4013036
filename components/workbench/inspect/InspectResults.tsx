import type { JSX } from 'preact';
import { describeUnchecked } from '../../../lib/answers/diagnosis/summary.ts';
import { REPORT_VERSION, type Report } from '../../../lib/answers/report/report.ts';
import { count, formatNumber } from '../../../lib/base/text/phrases.ts';
import { visible } from '../../../lib/base/text/visible.ts';
import {
  DIAGNOSIS_COLUMNS,
  diagnosisRow,
  groupByCause,
  tallyStatuses,
} from '../../../lib/jobs/pages/many-pages.ts';
import { CauseMark, EvidenceList } from '../../report/CauseView.tsx';
import { Mark, OUTCOME_LOOKS, SiteLink } from '../../report/parts.tsx';
import { Disclosure } from '../../ui/Disclosure.tsx';
import { ExportButtons } from '../../ui/ExportButtons.tsx';
import { Pill } from '../../ui/Notice.tsx';
import { ShowMore } from '../../ui/ShowMore.tsx';

export function InspectResults({
  reports,
  of,
  site,
}: {
  reports: Report[];
  of: number;
  site: string;
}): JSX.Element {
  const results = reports.flatMap(({ url, crawlers }) =>
    crawlers.map(({ token, diagnosis }) => ({ url, token, diagnosis })),
  );
  const unchecked = [...new Set(results.flatMap(({ diagnosis }) => describeUnchecked(diagnosis)))];
  return (
    <section class="card diagnoses" aria-label="Diagnoses">
      <div class="card-head row wrap">
        <h2 class="grow" aria-live="polite">
          {tallyStatuses(results)} for {results[0]?.token}
          {reports.length < of && `, and ${formatNumber(of - reports.length)} not inspected`}
        </h2>
        <ExportButtons
          name="diagnoses"
          rows={() => [DIAGNOSIS_COLUMNS, ...results.map(diagnosisRow)]}
          json={() => JSON.stringify({ formatVersion: REPORT_VERSION, reports })}
        />
      </div>
      <ul class="rows">
        {groupByCause(results).map(({ cause, title, pages }, index) => (
          <li key={`${title} ${cause?.effect}`}>
            <Disclosure
              kind="effect"
              startsOpen={index === 0}
              summary={
                <>
                  {cause ? (
                    <CauseMark cause={cause} />
                  ) : (
                    <Mark
                      {...OUTCOME_LOOKS[
                        pages[0]?.diagnosis.status === 'indexable' ? 'allowed' : 'unconfirmed'
                      ]}
                    />
                  )}
                  <strong class="grow">{visible(title)}</strong>
                  <Pill>{count(pages.length, 'page')}</Pill>
                </>
              }
            >
              {cause && (
                <p class="muted">
                  {visible(cause.text)} <strong>Fix:</strong> {cause.fix}
                </p>
              )}
              <ShowMore items={pages} first={10} kind="stack">
                {({ url, evidence }) => (
                  <li key={url}>
                    <SiteLink url={url}>{url.replace(`${site}/`, '/')}</SiteLink>
                    <EvidenceList evidence={evidence} site={site} />
                  </li>
                )}
              </ShowMore>
            </Disclosure>
          </li>
        ))}
      </ul>
      {unchecked.length > 0 && (
        <Disclosure kind="crossings small" summary="Not checked">
          <ShowMore items={unchecked} first={10}>
            {(reason) => (
              <li key={reason} class="plain-row">
                {visible(reason)}
              </li>
            )}
          </ShowMore>
        </Disclosure>
      )}
    </section>
  );
}
