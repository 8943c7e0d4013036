import { closingRule } from '../../answers/findings/closed-crawlers.ts';
import { catchAllOf } from '../../engine/analysis/access.ts';
import { type AiUse, crawlersFor } from '../../engine/crawlers/purposes.ts';
import type { Robots } from '../../engine/robots/parse.ts';
import { readingFor } from '../../engine/robots/readings.ts';
import { rulebookOf } from '../../engine/robots/structure.ts';
import type { Crawler } from '../../engine/robots/types.ts';
import type { Stance } from './ai-preferences.ts';

/** How a file treats the crawlers of one AI use, over the whole site. */
export interface UseState {
  /** Null if it does neither for all of them. */
  stance: Stance | null;
  /** They may fetch nothing. */
  closed: string[];
  /** A catch-all disallows them, but with exceptions. */
  limited: string[];
  open: string[];
}

export const isShutOut = (robots: Robots | null, crawler: Crawler): boolean =>
  catchAllOf(rulebookOf(robots, crawler, readingFor(crawler))) !== null;

export function stateOfUse(robots: Robots | null, use: AiUse): UseState {
  const state: Omit<UseState, 'stance'> = { closed: [], limited: [], open: [] };
  for (const crawler of crawlersFor(use)) {
    const access =
      !robots || !isShutOut(robots, crawler) ? 'open' : closingRule(robots, crawler) ? 'closed' : 'limited';
    state[access].push(crawler.token);
  }
  const { length } = crawlersFor(use);
  return {
    ...state,
    stance: state.closed.length === length ? 'refuse' : state.open.length === length ? 'allow' : null,
  };
}

export function describeUseState({ stance, closed, limited, open }: UseState): string {
  if (stance) return stance === 'refuse' ? 'All blocked' : 'None blocked';
  const total = closed.length + limited.length + open.length;
  if (closed.length === 0) return `${limited.length} of ${total} may read only parts`;
  return `${closed.length} of ${total} blocked${limited.length > 0 ? `, ${limited.length} in part` : ''}`;
}
