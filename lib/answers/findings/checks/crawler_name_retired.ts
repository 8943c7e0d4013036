import { listOf } from '../../../base/text/phrases.ts';
import { type Check, linesOf } from '../finding.ts';
import type { FileSubject } from '../subjects.ts';

const SUCCESSORS = new Map([
  ['anthropic-ai', 'ClaudeBot'],
  ['claude-web', 'ClaudeBot'],
  ['google-notebooklm', 'Google-GeminiNotebook'],
]);

export const crawlerNameRetired: Check<FileSubject> = {
  id: 'crawler_name_retired',
  severity: 'low',
  run({ groups, textOf }) {
    // Beside its successor, an old name does no harm.
    const found = groups.agents.flatMap(({ name, value, line }) => {
      const successor = SUCCESSORS.get(name);
      const isAlone = successor && groups.naming(successor).length === 0;
      return isAlone ? [{ value, line, successor }] : [];
    });
    if (!found[0]) return null;
    const { value, successor } = found[0];
    return {
      title: `Retired crawler name: ${listOf([...new Set(found.map((each) => each.value))])}`,
      effect: `Nothing crawls as ${value} now. ${successor} took its place and is not named, so these rules may apply to no crawler.`,
      fix: `Add “User-agent: ${successor}” to the group.`,
      lines: linesOf(found),
      edits: found.map(({ line, successor }) => ({
        line,
        lines: [textOf(line), `User-agent: ${successor}`],
      })),
    };
  },
};
