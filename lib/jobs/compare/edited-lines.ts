import { diffArrays } from 'diff';
import type { KnownCrawler } from '../../engine/crawlers/types.ts';
import type { Directive } from '../../engine/robots/directives.ts';
import type { Robots } from '../../engine/robots/parse.ts';
import type { Reading } from '../../engine/robots/readings.ts';
import { crawlerRules } from '../../engine/robots/structure.ts';
import type { Verdict } from '../../engine/robots/types.ts';
import { ruleText } from '../../net/snapshot/verdict-wording.ts';

/** A line that only one of two files has. */
export interface EditedLine {
  /** `before` for a line that was removed. */
  side: 'before' | 'after';
  line: number;
  text: string;
}

const MOST_ALIGNED_EDITS = 500;

const spell = ({ key, value, form }: Directive): string => `${key} ${form} ${value}`;

export const haveSameDirectives = (before: readonly Directive[], after: readonly Directive[]): boolean =>
  before.length === after.length &&
  before.every((each, index) => spell(each) === spell(after[index] as Directive));

/** The line numbers that were removed and added. */
function diffLines(
  before: readonly Directive[],
  after: readonly Directive[],
): Record<EditedLine['side'], Set<number>> {
  const [old, now] = [before.map(spell), after.map(spell)];
  const parts = diffArrays(old, now, { maxEditLength: MOST_ALIGNED_EDITS });
  const linesOf = (own: readonly Directive[], others: string[], edit: 'added' | 'removed'): Set<number> => {
    const present = new Set(parts ? [] : others);
    const isEdited =
      parts?.flatMap((part) =>
        part[edit] || !(part.added || part.removed) ? part.value.map(() => part[edit]) : [],
      ) ?? own.map((directive) => !present.has(spell(directive)));
    return new Set(own.filter((_, index) => isEdited[index]).map(({ line }) => line));
  };
  return { before: linesOf(before, now, 'removed'), after: linesOf(after, old, 'added') };
}

/** Finds the edit behind a change: a deciding rule, or else a User-agent line that gave the crawler other rules. */
export function blamer(
  files: Record<EditedLine['side'], Robots | null>,
): (
  crawler: KnownCrawler,
  reading: Reading,
) => { agents: string; lineFor(verdicts: Record<EditedLine['side'], Verdict>): EditedLine | null } {
  const edited = diffLines(files.before?.directives ?? [], files.after?.directives ?? []);
  return (crawler, reading) => {
    const agentEdit = (side: EditedLine['side']): EditedLine | undefined => {
      const robots = files[side];
      const agent =
        robots && crawlerRules(robots, crawler, reading)?.agents.find(({ line }) => edited[side].has(line));
      return agent ? { side, line: agent.line, text: `User-agent: ${agent.value}` } : undefined;
    };
    const agents = { after: agentEdit('after'), before: agentEdit('before') };
    const lineFor = (verdicts: Record<EditedLine['side'], Verdict>): EditedLine | null => {
      const [added, removed] = (['after', 'before'] as const).map((side) => {
        const { rule } = verdicts[side];
        return rule && { side, line: rule.line, text: ruleText(rule) };
      });
      const ifEdited = (rule?: EditedLine | null): EditedLine | null =>
        rule && edited[rule.side].has(rule.line) ? rule : null;
      return (
        ifEdited(added) ?? ifEdited(removed) ?? agents.after ?? agents.before ?? added ?? removed ?? null
      );
    };
    return { agents: `${agents.after?.line} ${agents.before?.line}`, lineFor };
  };
}
