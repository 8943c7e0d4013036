import { remember } from '../../base/text/remember.ts';
import type { KnownCrawler } from '../../engine/crawlers/types.ts';
import type { Directive } from '../../engine/robots/directives.ts';
import type { Robots } from '../../engine/robots/parse.ts';
import type { Reading } from '../../engine/robots/readings.ts';
import { type Agent, crawlerRules, type Group, groupsOf } from '../../engine/robots/structure.ts';
import type { Verdict } from '../../engine/robots/types.ts';
import { ruleText } from '../../net/snapshot/verdict-wording.ts';

/** A line that only one of two files has. */
export interface EditedLine {
  /** `before` for a line that was removed. */
  side: 'before' | 'after';
  line: number;
  text: string;
}

const spell = ({ key, value, form }: Directive): string => `${key} ${form} ${value}`;

export const haveSameDirectives = (before: readonly Directive[], after: readonly Directive[]): boolean =>
  before.length === after.length &&
  before.every((each, index) => spell(each) === spell(after[index] as Directive));

type Side = EditedLine['side'];
const OTHER = { before: 'after', after: 'before' } as const;

/**
 * Finds the edit behind a change: a deciding rule, or else a User-agent line that gave the crawler other rules.
 * A text diff would not do: among lines that are alike, it may pair any two.
 */
export function blamer(
  files: Record<Side, Robots | null>,
): (
  crawler: KnownCrawler,
  reading: Reading,
) => { agents: string; lineFor(verdicts: Record<Side, Verdict>): EditedLine | null } {
  const rulesIn = remember((group: Group) => new Set(group.rules.map(spell)));
  const indexFor = remember((reading: Reading) => {
    const indexOf = (
      robots: Robots | null,
    ): { named: Map<string, Set<Group>>; at: Map<number, [Group, Directive]> } => {
      const [named, at] = [new Map<string, Set<Group>>(), new Map<number, [Group, Directive]>()];
      for (const { name, group } of robots ? groupsOf(robots, reading).agents : []) {
        named.set(name, (named.get(name) ?? new Set<Group>()).add(group));
        if (!at.has(group.rules[0]?.line ?? 0))
          for (const rule of group.rules) at.set(rule.line, [group, rule]);
      }
      return { named, at };
    };
    return { before: indexOf(files.before), after: indexOf(files.after) };
  });

  return (crawler, reading) => {
    const index = indexFor(reading);
    const agentsIn = (side: Side): readonly Agent[] =>
      (files[side] && crawlerRules(files[side], crawler, reading)?.agents) ?? [];
    const asEdit = (side: Side, agent?: Agent): EditedLine | undefined =>
      agent && { side, line: agent.line, text: `User-agent: ${agent.value}` };
    const [gained, lost] = (['after', 'before'] as const).map((side) =>
      asEdit(
        side,
        agentsIn(side).find(({ name }) => !index[OTHER[side]].named.has(name)),
      ),
    );
    /** The groups that name one of this group's crawlers, in the other file. */
    const counterparts = remember((key: `${Side} ${number}`) => {
      const [side, line] = key.split(' ') as [Side, string];
      const group = index[side].at.get(Number(line))?.[0];
      return [
        ...new Set(group?.agents.flatMap(({ name }) => [...(index[OTHER[side]].named.get(name) ?? [])])),
      ];
    });
    function isEdited({ side, line }: EditedLine): boolean {
      const [group, rule] = index[side].at.get(line) ?? [];
      if (!group || !rule) return false;
      return !counterparts(`${side} ${group.rules[0]?.line ?? 0}`).some((other) =>
        rulesIn(other).has(spell(rule)),
      );
    }
    function lineFor(verdicts: Record<Side, Verdict>): EditedLine | null {
      const [added, removed] = (['after', 'before'] as const).map((side) => {
        const { rule } = verdicts[side];
        return rule && { side, line: rule.line, text: ruleText(rule) };
      });
      // The crawler's name has moved between groups that both files have.
      const moved = asEdit(
        'after',
        agentsIn('after').find(({ isStar }) => !isStar),
      );
      return (
        [added, removed].find((rule) => rule && isEdited(rule)) ??
        gained ??
        lost ??
        moved ??
        added ??
        removed ??
        null
      );
    }
    return {
      agents: (['after', 'before'] as const)
        .map((side) =>
          agentsIn(side)
            .filter(({ isStar }) => !isStar)
            .map(({ line }) => line),
        )
        .join(' '),
      lineFor,
    };
  };
}
