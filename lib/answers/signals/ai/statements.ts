import { contentSignals } from './content-signal.ts';
import { contentUsage } from './content-usage.ts';
import { pageStatements } from './page-statements.ts';
import { rslLicences } from './rsl.ts';
import { brokenSignals } from './signal-lines.ts';
import type { SignalSources, Statement } from './statement.ts';
import { tdmReservation } from './tdmrep.ts';
import { trainingToken } from './training-token.ts';

const READERS = [
  trainingToken,
  contentSignals,
  contentUsage,
  tdmReservation,
  pageStatements,
  rslLicences,
  brokenSignals,
];

/** All that a site says about AI use of a page, each signal resolved by its own conflict rule. */
export const aiStatements = (sources: SignalSources): Statement[] => READERS.flatMap((read) => read(sources));

/** What the statements about one use say to everyone, taken together. */
export function generalPreference(statements: readonly Statement[]): 'yes' | 'no' | 'conflict' | null {
  const said = new Set(statements.filter(({ audience }) => audience === null).map(({ says }) => says));
  if (said.has('conflict') || (said.has('yes') && said.has('no'))) return 'conflict';
  return said.has('no') ? 'no' : said.has('yes') ? 'yes' : null;
}
