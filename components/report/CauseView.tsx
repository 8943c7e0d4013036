import type { JSX } from 'preact';
import type { DiagnosisTone } from '../../lib/diagnosis/summary.ts';
import { toneOfCause } from '../../lib/diagnosis/summary.ts';
import type { Cause } from '../../lib/diagnosis/types.ts';
import { visible } from '../../lib/text/visible.ts';
import type { IconName } from '../ui/Icon.tsx';
import { Mark, SiteText } from './parts.tsx';

export const TONE_ICONS: Record<DiagnosisTone, IconName> = {
  good: 'check',
  warn: 'exclaim',
  bad: 'cross',
  plain: 'question',
};

export const CauseMark = ({ cause }: { cause: Cause }): JSX.Element => (
  <Mark tone={toneOfCause(cause)} icon={cause.effect === 'note' ? 'dash' : TONE_ICONS[toneOfCause(cause)]} />
);

export const EvidenceList = ({ evidence, site }: { evidence: string[]; site?: string }): JSX.Element => (
  <ul class="evidence small">
    {evidence.map((each, index) => (
      <li key={index}>
        <SiteText>{site ? each.replaceAll(`${site}/`, '/') : each}</SiteText>
      </li>
    ))}
  </ul>
);

/** `site` is left out of the URLs shown. */
export const CauseView = ({ cause, site }: { cause: Cause; site: string }): JSX.Element => (
  <div class="cause-view" data-cause={cause.id}>
    <CauseMark cause={cause} />
    <div class="grow stack">
      <div>
        <h3>{visible(cause.title)}</h3>
        <p class="muted small">{visible(cause.text)}</p>
      </div>
      <EvidenceList evidence={cause.evidence} site={site} />
      <p class="small">
        <strong>Fix: </strong>
        {cause.fix}
      </p>
    </div>
  </div>
);
