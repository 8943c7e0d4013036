import type { SiteAccess } from '../../engine/analysis/access.ts';
import type { KnownCrawler } from '../../engine/crawlers/types.ts';
import type { AppliedGroup, Outcome, Rule } from '../../engine/robots/types.ts';
import type { Statement } from '../signals/ai/statement.ts';
import { generalPreference } from '../signals/ai/statements.ts';

export type AiAnswer = 'yes' | 'no' | 'partly' | 'conflicting' | 'unstated' | 'unconfirmed';

export interface AiCrawlerReport {
  token: string;
  operator: string;
  /** For this page. */
  outcome: Outcome;
  rule: Rule | null;
  site: SiteAccess;
  /** How its group applies; null if none does. */
  via: AppliedGroup['via'] | null;
  obeysRobots: KnownCrawler['obeysRobots'];
}

/** What an answer can rest on, and the answer that follows. */
export const ANSWERS = {
  signals_conflict: 'conflicting',
  signal_refuses: 'no',
  file_unread: 'unconfirmed',
  all_blocked: 'no',
  refusal_misses: 'partly',
  signal_limits: 'partly',
  some_blocked: 'partly',
  signal_permits: 'yes',
  allowed_by_name: 'yes',
  nothing_stated: 'unstated',
} as const satisfies Record<string, AiAnswer>;

export type AiBasis = keyof typeof ANSWERS;

export const mayIgnoreRobots = ({ obeysRobots }: AiCrawlerReport): boolean =>
  obeysRobots === 'no' || obeysRobots === 'partly';

export const blockedAmong = (crawlers: readonly AiCrawlerReport[]): AiCrawlerReport[] =>
  crawlers.filter(({ outcome }) => outcome === 'disallowed');

export const allowedByName = (crawlers: readonly AiCrawlerReport[]): AiCrawlerReport[] =>
  crawlers.filter(({ via, rule }) => via === 'name' && rule?.kind === 'allow');

export const limitsAmong = (statements: readonly Statement[]): Statement[] =>
  statements.filter(({ says }) => says === 'no' || says === 'limited' || says === 'conflict');

/** The crawlers that may fetch the page, and that no statement of this kind reaches. */
export const missedBy = (
  says: Statement['says'],
  statements: Statement[],
  crawlers: AiCrawlerReport[],
): AiCrawlerReport[] =>
  crawlers.filter(
    ({ token, outcome }) =>
      outcome !== 'disallowed' &&
      !statements.some(
        (each) => each.says === says && (each.reaches?.includes(token) ?? each.audience === null),
      ),
  );

/** "No" needs every crawler to be blocked or told so. */
export function decideAiUse(statements: Statement[], crawlers: AiCrawlerReport[], wasRead: boolean): AiBasis {
  const preference = generalPreference(statements);
  const isRefusedToAll = missedBy('no', statements, crawlers).length === 0;
  if (preference === 'conflict') return 'signals_conflict';
  if (preference === 'no') return isRefusedToAll ? 'signal_refuses' : 'refusal_misses';
  if (!wasRead) return 'file_unread';
  const blocked = blockedAmong(crawlers);
  if (isRefusedToAll) return blocked.length === crawlers.length ? 'all_blocked' : 'signal_refuses';
  if (limitsAmong(statements).length > 0) return 'signal_limits';
  if (blocked.length > 0) return 'some_blocked';
  if (preference === 'yes') return 'signal_permits';
  return allowedByName(crawlers).length > 0 ? 'allowed_by_name' : 'nothing_stated';
}
