import { canMatch } from '../../analysis/examples.ts';
import type { Directive } from '../../robots/directives.ts';
import { AS_INTENDED, starRules } from '../../robots/structure.ts';
import { isWithin, managedBlock } from '../../signals/cloudflare.ts';
import { quote } from '../../text/phrases.ts';
import { type Check, linesOf } from '../finding.ts';
import type { FileSubject } from '../subjects.ts';

/** Patterns that match the same paths, such as `/a`, `/a*` and `/a**`, share a stem. */
function stemOf(pattern: string): string {
  let end = pattern.endsWith('*$') ? pattern.length - 1 : pattern.length;
  while (pattern[end - 1] === '*') end--;
  return pattern.slice(0, end) || '/';
}

const beats = (a: Directive, b: Directive): boolean =>
  a.value.length > b.value.length ||
  (a.value.length === b.value.length && a.key === 'allow' && b.key !== 'allow');

function overruledIn(rules: Directive[]): { line: number; loser: Directive; winner: Directive }[] {
  const winners = new Map<string, Directive>();
  for (const rule of rules) {
    const winner = winners.get(stemOf(rule.value));
    if (!winner || beats(rule, winner)) winners.set(stemOf(rule.value), rule);
  }
  return rules.flatMap((loser) => {
    const winner = winners.get(stemOf(loser.value)) as Directive;
    return winner.key !== loser.key && canMatch(loser.value) ? [{ line: loser.line, loser, winner }] : [];
  });
}

export const ruleUnreachable: Check<FileSubject> = {
  id: 'rule_unreachable',
  severity: 'medium',
  run({ robots, groups }) {
    const managed = managedBlock(robots);
    const star = starRules(robots, AS_INTENDED)?.directives ?? [];
    const found = [star, ...groups.all.map(({ rules }) => rules)]
      .flatMap(overruledIn)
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
