import { listOf } from '../../base/text/phrases.ts';
import { findCrawler } from '../../engine/crawlers/lookup.ts';
import { OUTCOME_LABELS } from '../../net/snapshot/verdict-wording.ts';
import type { Statement } from '../signals/ai/statement.ts';
import type { AiAnswer, AiBasis, AiCrawlerReport } from './ai-answer.ts';
import { allowedByName, blockedAmong, limitsAmong, mayIgnoreRobots, missedBy } from './ai-answer.ts';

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
  const left = crawlers.filter((crawler) => !blocked.includes(crawler));
  const names = listOf(left.map(({ token }) => token));
  const ignoresStar = left.every(({ token }) => findCrawler(token)?.obeysStar === false);
  const exceptions =
    left.length === 0 || left.length > 2
      ? ''
      : ignoresStar
        ? ` ${names} ignores the * group, and is not named.`
        : ` It allows ${names}.`;
  return `robots.txt blocks ${share} ${crawlers.length} known crawlers${unbound > 0 ? `, though ${unbound} may ignore it` : ''}.${exceptions}`;
}

/** `crawlers` is null if robots.txt could not be read. */
function describeBasis(basis: AiBasis, statements: Statement[], crawlers: AiCrawlerReport[] | null): string {
  const blocks = crawlers ? describeBlocks(crawlers) : 'robots.txt could not be read.';
  const missed = (says: Statement['says']): string =>
    listOf(missedBy(says, statements, crawlers ?? []).map(({ token }) => token));
  switch (basis) {
    case 'signals_conflict':
      return `The site says both yes and no. ${blocks}`;
    case 'signal_refuses':
      return `The site states a preference against it, and ${blocks}`;
    case 'refusal_misses':
      return `The site states a preference against it under *, which does not reach ${missed('no')}. ${blocks}`;
    case 'signal_limits': {
      const audiences = new Set(limitsAmong(statements).map(({ audience }) => audience ?? 'everyone'));
      return `The site limits this for ${listOf([...audiences])}. ${blocks}`;
    }
    case 'signal_permits':
      return `The site permits it${missed('yes') && `, though that line does not reach ${missed('yes')}`}. ${blocks}`;
    case 'allowed_by_name':
      return `robots.txt allows ${listOf(
        allowedByName(crawlers ?? []).map(({ token }) => token),
        3,
      )} by name, and blocks none.`;
    default:
      return blocks;
  }
}

/** `others` serve this use beside their main job. */
export function summariseAiUse(
  basis: AiBasis,
  statements: Statement[],
  crawlers: AiCrawlerReport[] | null,
  others: AiCrawlerReport[],
): string {
  const broken = statements.find(({ isBroken }) => isBroken);
  const gemini = crawlers && others.find(({ token }) => token === 'Google-Extended');
  return [
    describeBasis(basis, statements, crawlers),
    gemini &&
      `Google-Extended, which also governs Gemini’s grounding, is ${OUTCOME_LABELS[gemini.outcome].toLowerCase()}.`,
    broken &&
      `The signal on line ${broken.lines[0]} ${broken.meaning.charAt(0).toLowerCase()}${broken.meaning.slice(1)}`,
  ]
    .filter(Boolean)
    .join(' ');
}
