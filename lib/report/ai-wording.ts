import type { AiUse } from '../crawlers/purposes.ts';
import type { Statement } from '../signals/ai/statement.ts';
import { listOf } from '../text/phrases.ts';
import type { AiAnswer, AiBasis, AiCrawlerReport } from './ai-answer.ts';
import { allowedByName, blockedAmong, limitsAmong, mayIgnoreRobots } from './ai-answer.ts';

export const AI_WORDING: Record<AiUse, { short: string; question: string; cost: string }> = {
  'ai-training': {
    short: 'AI training',
    question: 'May it be used for training?',
    cost: 'Blocking the crawlers below keeps content out of future models, and costs no search ranking.',
  },
  'ai-search': {
    short: 'AI search',
    question: 'May it be used for AI search?',
    cost: 'Blocking the crawlers below costs citations and links in AI answers.',
  },
  'user-fetch': {
    short: 'User fetches',
    question: 'May it be fetched for a user?',
    cost: 'Blocking the crawlers below stops an assistant from opening the page for someone who asks.',
  },
};

export const ANSWER_LABELS: Record<AiAnswer, string> = {
  yes: 'Yes',
  no: 'No',
  partly: 'Partly',
  conflicting: 'Signals conflict',
  unstated: 'No preference stated',
  unconfirmed: 'Unconfirmed',
};

function describeBlocks(crawlers: AiCrawlerReport[]): string {
  const blocked = blockedAmong(crawlers);
  const unbound = blocked.filter(mayIgnoreRobots).length;
  const share = blocked.length === crawlers.length ? 'all' : `${blocked.length || 'none'} of`;
  return `robots.txt blocks ${share} ${crawlers.length} known crawlers${unbound > 0 ? `, though ${unbound} may ignore it` : ''}.`;
}

/** `crawlers` is null if robots.txt could not be read. */
export function summariseAiUse(
  basis: AiBasis,
  statements: Statement[],
  crawlers: AiCrawlerReport[] | null,
): string {
  const blocks = crawlers ? describeBlocks(crawlers) : 'robots.txt could not be read.';
  switch (basis) {
    case 'signals_conflict':
      return `The site says both yes and no. ${blocks}`;
    case 'signal_refuses':
      return `The site states a preference against it, and ${blocks}`;
    case 'signal_limits': {
      const audiences = new Set(limitsAmong(statements).map(({ audience }) => audience ?? 'everyone'));
      return `The site limits this for ${listOf([...audiences])}. ${blocks}`;
    }
    case 'signal_permits':
      return `The site permits it. ${blocks}`;
    case 'allowed_by_name':
      return `robots.txt allows ${listOf(
        allowedByName(crawlers ?? []).map(({ token }) => token),
        3,
      )} by name, and blocks none.`;
    default:
      return blocks;
  }
}
