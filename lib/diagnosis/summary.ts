import type { Outcome } from '../robots/types.ts';
import type { SnapshotState } from '../snapshot/state.ts';
import { isUnreachable } from '../snapshot/state.ts';
import { headline } from '../snapshot/verdict-wording.ts';
import type { Cause, Diagnosis, DiagnosisStatus, Step } from './types.ts';
import { NEEDS_FULL_CHECK, STEPS } from './types.ts';

export type DiagnosisTone = 'good' | 'warn' | 'bad' | 'plain';

/** All that the badge, the card, the exports and the command say first. */
export interface DiagnosisSummary {
  tone: DiagnosisTone;
  headline: string;
  /** The badge's text, unless it counts other crawlers. */
  mark: string;
  /** The cause behind the headline. */
  cause: Cause | null;
  /** Why it is not green, if no cause says so. */
  doubt: string | null;
  steps: { step: Step; tone: DiagnosisTone }[];
}

export const STEP_LABELS: Record<Step, string> = {
  robots: 'robots.txt',
  status: 'Status',
  indexing: 'Indexing',
  canonical: 'Canonical',
  resources: 'Resources',
};

export const STATUS_LABELS: Record<DiagnosisStatus, string> = {
  indexable: 'Indexable',
  at_risk: 'At risk',
  excluded: 'Excluded',
  unconfirmed: 'Unconfirmed',
};

/** A noindex is amber, since it is mostly meant. */
export const toneOfCause = ({ id, effect }: Cause): DiagnosisTone =>
  effect === 'note' ? 'plain' : effect === 'excluded' && id !== 'noindex' ? 'bad' : 'warn';

export function summariseDiagnosis(
  {
    token,
    outcome,
    diagnosis: { causes, unchecked },
  }: { token: string; outcome: Outcome; diagnosis: Diagnosis },
  file: { state: SnapshotState; notice: { title: string } | null },
): DiagnosisSummary {
  const serious = causes.filter(({ effect }) => effect !== 'note');
  const [cause = null] = serious;
  const doubt = unchecked.find(({ step }) => step)?.reason ?? null;
  // The content of an error page or a redirect is not judged.
  const hasNoContent = serious.some(({ id }) => id === 'page_error' || id === 'page_redirects');
  const steps = STEPS.map((step): DiagnosisSummary['steps'][number] => {
    const found = serious.find((each) => each.step === step);
    const isUnseen =
      unchecked.some((each) => each.step === step) ||
      (hasNoContent && STEPS.indexOf(step) > 1) ||
      (step === 'resources' && outcome !== 'allowed');
    return { step, tone: found ? toneOfCause(found) : isUnseen ? 'plain' : 'good' };
  });
  const summary = (tone: DiagnosisTone, mark: string, text: string): DiagnosisSummary => ({
    tone,
    mark,
    headline: text,
    cause,
    doubt: cause ? null : doubt,
    steps,
  });
  const verdict = headline(outcome, token);

  if (isUnreachable(file.state)) return summary('warn', '!', file.notice?.title ?? verdict);
  if (outcome === 'unconfirmed') return summary('plain', '?', verdict);
  if (cause?.id === 'blocked_by_robots') return summary('bad', '✕', headline('disallowed', token));
  if (!cause)
    return doubt ? summary('plain', '✓', verdict) : summary('good', '✓', `${verdict}, and indexable`);
  const has = (id: string): Cause | undefined => serious.find((each) => each.id === id);
  const mark =
    has('page_error')?.httpStatus?.toString() ??
    (has('noindex') ? 'NI' : has('canonical_elsewhere') ? 'C' : '!');
  const clause =
    cause.id === 'noindex'
      ? 'noindex'
      : cause.title.replace(/^(?:Its?|An?|The) /, (word) => word.toLowerCase());
  return summary(toneOfCause(cause), mark, `${verdict}, but ${clause}`);
}

/** What was not checked, each reason once. */
export function describeUnchecked({ unchecked }: Diagnosis): string[] {
  const reasons = unchecked.map(({ reason }) =>
    reason === NEEDS_FULL_CHECK
      ? 'Only a full check sees the served HTML, the crawler’s own answer and the sitemaps.'
      : reason,
  );
  return [...new Set(reasons)];
}
