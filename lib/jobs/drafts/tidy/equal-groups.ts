import type { Key } from '../../../engine/robots/directives.ts';
import type { Line } from '../../../engine/robots/lines.ts';
import type { Robots } from '../../../engine/robots/parse.ts';
import { type Agent, AS_INTENDED, groupsOf } from '../../../engine/robots/structure.ts';

/** A group as lines, counted from 1: its User-agent lines, then the rest. */
export interface GroupLines {
  agents: readonly Agent[];
  first: number;
  last: number;
}

const BODY_KEYS = new Set<Key>([
  'allow',
  'disallow',
  'crawl-delay',
  'content-signal',
  'content-usage',
  'license',
]);

/**
 * Sets of groups that say the same, each in the file's order. A comment keeps the groups below it
 * apart from those above: it would not describe a moved line, and Yandex ends a group at one.
 */
export function findEqualGroups(
  robots: Robots,
  lines: readonly Line[],
  isFixed: (line: number) => boolean,
): GroupLines[][] {
  const directiveAt = new Map(robots.directives.map((directive) => [directive.line, directive]));
  const forgiving = new Set(groupsOf(robots, AS_INTENDED).all.map(({ agents }) => agents[0]?.line));
  const { all } = groupsOf(robots);
  const sets = new Map<string, GroupLines[]>();
  let section = 0;

  all.forEach(({ agents, lastLine: last }, index) => {
    const first = agents[0]?.line as number;
    const end = all[index + 1]?.agents[0]?.line ?? lines.length + 1;
    const body = new Set<string>();
    let isPlain = forgiving.has(first) && agents.every(({ line }, at) => line === first + at);
    let hasComment = false;
    for (let line = first; line < end; line++) {
      const [text, directive] = [lines[line - 1]?.text.trim() ?? '', directiveAt.get(line)];
      if (text === '') continue;
      if (line >= first + agents.length) hasComment ||= text.includes('#');
      if (line > last) isPlain &&= text[0] === '#' || directive?.key === 'sitemap';
      else if (isFixed(line) || directive?.form !== 'exact') isPlain = false;
      else if (directive.key !== 'user-agent') {
        isPlain &&= BODY_KEYS.has(directive.key) && !text.includes('#');
        body.add(`${directive.key} ${directive.value}`);
      }
    }
    const said = [...body].sort().join('\n');
    // `*` keeps a group of its own, where later edits for everyone belong.
    const stars = agents.filter(({ isStar }) => isStar).length;
    if (isPlain && /^(?:dis)?allow /m.test(said) && (stars === 0 || stars === agents.length)) {
      const key = `${section} ${stars > 0} ${said}`;
      sets
        .set(key, sets.get(key) ?? [])
        .get(key)
        ?.push({ agents, first, last });
    }
    if (hasComment) section++;
  });
  return [...sets.values()].filter(({ length }) => length > 1);
}

/** Moves the User-agent lines of each set up to its first group, and drops the rest of the others. */
export function mergeGroups(lines: readonly Line[], sets: GroupLines[][]): Line[] {
  const dropped = new Set<number>();
  const movedBelow = new Map<number, Line[]>();
  for (const [target, ...others] of sets as [GroupLines, ...GroupLines[]][]) {
    const names = new Set(target.agents.map(({ name }) => name));
    const moved = others.flatMap(({ agents }) =>
      agents.flatMap(({ name, line }) => {
        const whole = lines[line - 1] as Line;
        return names.size < names.add(name).size || whole.text.includes('#') ? [whole] : [];
      }),
    );
    movedBelow.set(target.first + target.agents.length - 1, moved);
    for (const { first, last } of others) {
      let from = first;
      while (lines[from - 2]?.text.trim() === '') from--;
      for (let line = from; line <= last; line++) dropped.add(line);
    }
  }
  return lines.flatMap((line, index) =>
    dropped.has(index + 1) ? [] : [line, ...(movedBelow.get(index + 1) ?? [])],
  );
}
