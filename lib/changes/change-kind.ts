import type { Directive, Key } from '../robots/directives.ts';
import { isRule } from '../robots/directives.ts';
import type { Robots } from '../robots/parse.ts';
import { READINGS } from '../robots/readings.ts';
import { AS_INTENDED, groupsOf } from '../robots/structure.ts';
import { robotsOf, type Snapshot } from '../snapshot/snapshot.ts';
import { sameBytes } from '../text/bytes.ts';

/** `comments` includes spacing and lines that no crawler reads. */
export type ChangeKind = 'none' | 'comments' | 'order' | 'substance';

const FILE_WIDE = new Set<Key>(['sitemap', 'host', 'clean-param']);

const spelled = ({ key, value, form }: Directive): string =>
  `${key} ${form} ${key === 'user-agent' ? value.toLowerCase() : value}`;

export function changeKind(before: Snapshot, after: Snapshot): ChangeKind {
  if (before.status !== after.status) return 'substance';
  if (sameBytes(before.body, after.body)) return 'none';
  const [old, now] = [robotsOf(before), robotsOf(after)];
  // Of a file that is cut off or UTF-16 we have not read everything, so any difference may matter.
  if (!old || !now || [old, now].some(({ source }) => source.truncated || source.utf16Text !== null))
    return 'substance';
  if (old.directives.map(spelled).join('\n') === now.directives.map(spelled).join('\n')) return 'comments';
  const audiences = new Map<string, number>();
  return meaningOf(old, audiences) === meaningOf(now, audiences) ? 'order' : 'substance';
}

/** Each line beside the crawlers that it addresses, sorted. Moving a line to another group changes that. */
function meaningOf(robots: Robots, audiences: Map<string, number>): string {
  const idOf = (agents: readonly { name: string }[]): number => {
    const names = agents
      .map(({ name }) => name)
      .sort()
      .join('\n');
    if (!audiences.has(names)) audiences.set(names, audiences.size);
    return audiences.get(names) as number;
  };
  const lines = [READINGS.rfc9309, AS_INTENDED].flatMap((reading) => {
    const file = groupsOf(robots, reading);
    const audienceAt = new Map<number, number>();
    for (const { agents, rules } of file.all) {
      const id = idOf(agents);
      for (const { line } of [...agents, ...rules]) audienceAt.set(line, id);
    }
    for (const key of new Set(
      file.directives
        .filter((each) => !isRule(each) && each.key !== 'user-agent' && !FILE_WIDE.has(each.key))
        .map((each) => each.key),
    )) {
      const owners = new Map<Directive[], { name: string }[]>();
      for (const agent of file.agents) {
        const [run] = file.records(key, [agent]);
        if (run) (owners.get(run) ?? owners.set(run, []).get(run))?.push(agent);
      }
      for (const [run, agents] of owners) {
        const id = idOf(agents);
        for (const { line } of run) audienceAt.set(line, id);
      }
    }
    return file.directives.map(
      (directive) => `${reading.syntax.forgiving} ${audienceAt.get(directive.line)} ${spelled(directive)}`,
    );
  });
  return lines.sort().join('\n');
}
