import { listOf } from '../../../base/text/phrases.ts';
import { type AiUse, crawlersFor } from '../../../engine/crawlers/purposes.ts';
import { evaluate } from '../../../engine/robots/evaluate.ts';
import type { Statement } from '../../signals/ai/statement.ts';
import { aiStatements, generalPreference } from '../../signals/ai/statements.ts';
import { type Check, linesOf } from '../finding.ts';
import type { PageSubject } from '../subjects.ts';

const USES = new Map<AiUse, string>([
  ['ai-training', 'training'],
  ['ai-search', 'AI search'],
]);

function conflictOver(
  use: AiUse,
  all: Statement[],
  { robots, url }: PageSubject,
): { effect: string; lines: number[] }[] {
  const statements = all.filter(
    (each) => each.use === use && each.audience === null && each.says !== 'note' && each.says !== 'limited',
  );
  const preference = generalPreference(statements);
  if (!preference) return [];
  const lines = statements.flatMap((statement) => statement.lines);
  const said = listOf(statements.map(({ written }) => `“${written}”`));
  if (preference === 'conflict')
    return [{ effect: `The site both permits and refuses ${USES.get(use)}: ${said}.`, lines }];

  const named = crawlersFor(use).flatMap((crawler) => {
    const { rule, group } = evaluate(robots, url, crawler);
    return rule && group?.via === 'name' ? [{ ...rule, token: crawler.token }] : [];
  });
  const against = named.filter(({ kind }) => kind === (preference === 'yes' ? 'disallow' : 'allow'));
  // Welcoming a use while shutting out some operators is a policy, not a contradiction.
  const isContradicted =
    preference === 'no' ? against.length > 0 : against.length === crawlersFor(use).length;
  if (!isContradicted) return [];
  const [signal, rules] = preference === 'yes' ? ['permits', 'disallow'] : ['refuses', 'allow'];
  const effect = `${said} ${signal} ${USES.get(use)}, but the rules ${rules} ${listOf(against.map(({ token }) => token))} by name.`;
  return [{ effect, lines: [...lines, ...linesOf(against)] }];
}

export const aiSignalsConflict: Check<PageSubject> = {
  id: 'ai_signals_conflict',
  severity: 'medium',
  run(subject) {
    const statements = aiStatements(subject);
    const conflicts = [...USES.keys()].flatMap((use) => conflictOver(use, statements, subject));
    if (conflicts.length === 0) return null;
    return {
      title: 'The site’s AI signals contradict each other',
      effect: `${conflicts.map(({ effect }) => effect).join(' ')} Each operator follows the one that it reads.`,
      fix: 'Decide on one policy, and make every signal and crawler group say the same.',
      lines: conflicts.flatMap(({ lines }) => lines),
    };
  },
};
