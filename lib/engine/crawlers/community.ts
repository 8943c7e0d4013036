import { DEFAULT_FACTS } from './catalogue.ts';
import { COMMUNITY_NAMES } from './community-names.ts';
import type { KnownCrawler, Purpose } from './types.ts';

const AI_LIST = 'https://github.com/ai-robots-txt/ai.robots.txt';

const KINDS: Record<keyof typeof COMMUNITY_NAMES, [Purpose, note: string]> = {
  training: ['ai-training', 'A community list says that it collects AI training data.'],
  search: ['ai-search', 'A community list says that it indexes for AI search.'],
  fetch: ['user-fetch', 'A community list says that it opens pages for an AI assistant or agent.'],
  // Whoever refuses training will want these refused too.
  unstated: ['ai-training', 'A community list calls it an AI crawler, without saying what it is for.'],
  common: ['other', 'Many sites name it in robots.txt. We have not checked what it does.'],
};

/** The second tier. Nothing in it has been checked with an operator, so no AI answer counts it. */
export const COMMUNITY: readonly KnownCrawler[] = Object.entries(KINDS).flatMap(([kind, [purpose, note]]) =>
  COMMUNITY_NAMES[kind as keyof typeof KINDS]
    .trim()
    .split(/,\s+/)
    .map((entry): KnownCrawler => {
      const [token = '', operator = 'Unknown operator'] = entry.split(/ \(|\)/);
      return {
        ...DEFAULT_FACTS,
        token,
        operator,
        purposes: [purpose],
        obeysRobots: 'unknown',
        starEvidence: 'unknown',
        status: 'community',
        note,
        source: purpose === 'other' ? null : AI_LIST,
        checked: null,
      };
    }),
);
