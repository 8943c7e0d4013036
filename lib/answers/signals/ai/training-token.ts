import { TRAINING_TOKEN } from '../../../engine/crawlers/purposes.ts';
import { evaluate } from '../../../engine/robots/evaluate.ts';
import type { SignalSources, Statement } from './statement.ts';

/** Only a matching rule in the token's own group states a preference; `*` never does. */
export function trainingToken({ robots, url }: SignalSources): Statement[] {
  const rule = robots && evaluate(robots, url, TRAINING_TOKEN).rule;
  if (!rule) return [];
  const refuses = rule.kind === 'disallow';
  return [
    {
      signal: 'training-token',
      use: 'ai-training',
      says: refuses ? 'no' : 'yes',
      audience: null,
      written: `${TRAINING_TOKEN.token}, ${refuses ? 'Disallow' : 'Allow'}: ${rule.pattern}`,
      lines: [rule.line],
      meaning: `${refuses ? 'Refuses' : 'Permits'} training. It does not affect fetching.`,
      committed:
        'Anthropic reads it. Microsoft will from February 2027, and Google from early 2027. OpenAI has announced it without a date.',
    },
  ];
}
