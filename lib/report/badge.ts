import { describeFailure, describeProblem } from '../fetch/failure-wording.ts';
import { resolveIndexing } from '../signals/indexing.ts';
import { readPageRules } from '../signals/page-rules.ts';
import { stateOf } from '../snapshot/snapshot.ts';
import { judge } from '../snapshot/verdict.ts';
import { clip, listOf } from '../text/phrases.ts';
import { visible } from '../text/visible.ts';
import { noticeFor } from './file-report.ts';
import type { ReportInput } from './input.ts';
import { pageStatusOf } from './status.ts';
import { headline, reasonWithLine } from './wording.ts';

export interface Badge {
  text: string;
  colour: string;
  /** The tooltip. */
  title: string;
}

export const BADGE_COLOURS = {
  amber: '#b45309',
  grey: '#6b7280',
  red: '#c62828',
  slate: '#475569',
  green: '#15803d',
} as const;

const badge = (text: string, colour: keyof typeof BADGE_COLOURS, sentence: string): Badge => ({
  text,
  colour: BADGE_COLOURS[colour],
  title: visible(`${sentence}.`),
});

export const noBadge = (title: string): Badge => ({ text: '', colour: BADGE_COLOURS.grey, title });

/** The first state that applies. It needs only verdicts, so findings never delay it. */
export function badgeFor({ url, snapshot, crawlers, reading, page, now }: ReportInput): Badge {
  const [primary, ...others] = crawlers;
  if (!primary) return noBadge('No crawler is chosen.');
  const verdict = judge(snapshot, url, primary, reading);
  const indexing = page ? resolveIndexing(page, readPageRules(page, [primary.token]), primary, now) : null;
  const status = pageStatusOf(
    { ...verdict, indexing },
    { state: stateOf(snapshot), notice: noticeFor(snapshot) },
  );
  const answer = `${headline(verdict.outcome, primary.token)}. ${clip(reasonWithLine(verdict), 200)}`;
  if (status === 'file_unreachable')
    return badge('!', 'amber', `robots.txt could not be read: ${describeProblem(snapshot)}`);
  if (status === 'unconfirmed')
    return badge('?', 'grey', snapshot.failure ? `${answer}: ${describeFailure(snapshot.failure)}` : answer);
  if (status === 'blocked') return badge('✕', 'red', answer);
  if (status === 'noindex')
    return badge('NI', 'amber', `${primary.token} may fetch this page, but the page says noindex`);
  const blocked = others.filter((crawler) => judge(snapshot, url, crawler, reading).outcome === 'disallowed');
  if (blocked.length > 0) {
    return badge(
      String(blocked.length),
      'slate',
      `Allowed for ${primary.token}, but blocked for ${listOf(blocked.map(({ token }) => token))}`,
    );
  }
  return badge(
    '✓',
    'green',
    others.length > 0 ? `Allowed for ${primary.token} and every other chosen crawler` : answer,
  );
}
