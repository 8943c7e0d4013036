import { quote } from '../../../base/text/phrases.ts';
import { findCrawler } from '../../../engine/crawlers/lookup.ts';
import { type Directive, spellKey } from '../../../engine/robots/directives.ts';
import type { Agent } from '../../../engine/robots/structure.ts';
import type { Check } from '../finding.ts';
import type { FileSubject } from '../subjects.ts';

interface Join {
  above: Agent;
  between: Directive;
  below: Agent;
  /** The first Disallow that both get. */
  rule: Directive;
}

const isSearch = ({ isStar, name }: Agent): boolean => isStar || findCrawler(name)?.purposes[0] === 'search';

export const groupsJoined: Check<FileSubject> = {
  id: 'groups_joined',
  severity: 'medium',
  run({ groups, textOf }) {
    const lineBefore = new Map(
      groups.directives.map(({ line }, index) => [line, groups.directives[index - 1]]),
    );
    const joins = groups.all.flatMap(({ agents, rules }) => {
      const rule = rules.find(({ key }) => key === 'disallow');
      const search = agents.findIndex(isSearch);
      return agents.flatMap((below, index): Join[] => {
        const above = agents[search >= 0 && search < index ? search : index - 1];
        const between = lineBefore.get(below.line);
        const isJoin = rule && above && between && between.key !== 'user-agent' && above.name !== below.name;
        return isJoin ? [{ above, between, below, rule }] : [];
      });
    });

    const shown = joins.findLast((join) => join.rule.value === '/' && isSearch(join.above)) ?? joins[0];
    if (!shown) return null;
    return {
      title: `A ${spellKey(shown.between.key)} line joins two groups`,
      effect: `Only Allow and Disallow end a group; ${spellKey(shown.between.key)} does not. So ${quote(shown.above.value)} also gets the Disallow on line ${shown.rule.line}, which is under ${quote(shown.below.value)}.`,
      fix: 'End the upper group with a rule. An empty “Disallow:” will do, and forbids nothing.',
      lines: joins.map(({ below }) => below.line),
      intended: joins.map(({ below: { line } }) => ({ line, lines: ['Disallow:', textOf(line)] })),
    };
  },
};
