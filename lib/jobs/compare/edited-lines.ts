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

/** A file's groups by each of their names and rules, and its rules by line. */
interface FileIndex {
  named: Map<string, Set<Group>>;
  holding: Map<string, Set<Group>>;
  at: Map<number, [Group, Directive]>;
}

function indexOf(groups: readonly Group[] | null): FileIndex {
  const { named, holding, at }: FileIndex = { named: new Map(), holding: new Map(), at: new Map() };
  const file = (map: FileIndex['named'], key: string, group: Group): unknown =>
    map.get(key)?.add(group) ?? map.set(key, new Set([group]));
  for (const group of groups ?? []) {
    for (const { name } of group.agents) file(named, name, group);
    for (const rule of group.rules) {
      file(holding, spell(rule), group);
      at.set(rule.line, [group, rule]);
    }
  }
  return { named, holding, at };
}

/** It walks the smaller set, since the other may hold thousands. */
function overlap(a: Set<Group>, b = new Set<Group>()): boolean {
  if (a.size > b.size) return overlap(b, a);
  for (const group of a) if (b.has(group)) return true;
  return false;
}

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
  // Most readings see the same groups.
  const indexed = remember(indexOf);
  const indexFor = (reading: Reading): Record<Side, FileIndex> => ({
    before: indexed(files.before && groupsOf(files.before, reading).all),
    after: indexed(files.after && groupsOf(files.after, reading).all),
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
    /** Whether the other file has this rule for none of its group's crawlers. */
    function isEdited({ side, line }: EditedLine): boolean {
      const [[group, rule] = [], other] = [index[side].at.get(line), index[OTHER[side]]];
      if (!group || !rule) return false;
      const holders = other.holding.get(spell(rule));
      return !holders || !group.agents.some(({ name }) => overlap(holders, other.named.get(name)));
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
