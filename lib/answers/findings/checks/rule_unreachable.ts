import { quote } from '../../../base/text/phrases.ts';
import { Budget } from '../../../engine/analysis/budget.ts';
import { overruledBy } from '../../../engine/analysis/coverage.ts';
import { kindOf } from '../../../engine/analysis/find-path.ts';
import { AS_INTENDED, starRules } from '../../../engine/robots/structure.ts';
import { isWithin, managedBlock } from '../../signals/cloudflare.ts';
import { type Check, FINDING_STEPS, linesOf } from '../finding.ts';
import type { FileSubject } from '../subjects.ts';

export const ruleUnreachable: Check<FileSubject> = {
  id: 'rule_unreachable',
  severity: 'medium',
  run({ robots, groups }) {
    const managed = managedBlock(robots);
    const star = starRules(robots, AS_INTENDED)?.rules;
    const lists = new Set([
      ...(star ? [star] : []),
      ...groups.all.map((group) => group.ruleList(AS_INTENDED.matching)),
    ]);
    const budget = new Budget(FINDING_STEPS);
    const found = [...lists]
      .filter(({ rules }) => new Set(rules.map(kindOf)).size > 1)
      .flatMap((list) =>
        list.rules.flatMap((rule) => {
          const winner = budget.spend(20) && overruledBy(rule, list, budget);
          return winner
            ? [{ line: rule.directive.line, loser: rule.directive, winner: winner.directive }]
            : [];
        }),
      )
      // That case has a finding of its own.
      .filter(({ winner, loser }) => !isWithin(managed, winner.line) && !isWithin(managed, loser.line));
    if (!found[0]) return null;
    const { loser, winner } = found[0];
    return {
      title: 'A rule can never win',
      effect: `Every path that ${quote(loser.value)} matches is ${winner.key}ed by line ${winner.line}, which ${winner.value.length > loser.value.length ? 'is longer' : 'wins the tie'}.`,
      fix: 'Remove whichever of the two rules you do not want.',
      lines: linesOf(found),
    };
  },
};
