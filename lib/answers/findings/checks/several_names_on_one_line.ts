import { listOf } from '../../../base/text/phrases.ts';
import { findCrawler } from '../../../engine/crawlers/lookup.ts';
import { type Check, linesOf } from '../finding.ts';
import { withValue } from '../fixes.ts';
import type { FileSubject } from '../subjects.ts';

/** Spaces also stand inside names ("Screaming Frog SEO Spider"), so they split only known ones. */
function namesIn(value: string): string[] {
  const listed = value
    .split(/[,;|]/)
    .map((name) => name.trim())
    .filter(Boolean);
  if (listed.length > 1)
    return listed.every((name) => /^(?:[\w.-]+|\*)$/.test(name) || findCrawler(name)) ? listed : [];
  const words = value.split(/\s+/);
  return words.filter((word) => word === '*' || findCrawler(word)).length > 1 ? words : [];
}

export const severalNamesOnOneLine: Check<FileSubject> = {
  id: 'several_names_on_one_line',
  severity: 'medium',
  run({ groups, textOf, joinedLines }) {
    const joined = new Set(linesOf(joinedLines));
    const found = groups.agents
      .filter(({ line }) => !joined.has(line))
      .map((agent) => ({ ...agent, names: namesIn(agent.value) }))
      .filter(({ names }) => names.length > 1);
    if (!found[0]) return null;
    return {
      title: 'Several crawlers share one User-agent line',
      effect: `Only the first name counts, so the rules miss ${listOf(found[0].names.slice(1))}.`,
      fix: 'Give each name a User-agent line of its own.',
      lines: linesOf(found),
      edits: found.map(({ line, value, names }) => ({
        line,
        lines: names.map((name, index) =>
          index === 0 ? withValue(textOf(line), value, name) : `User-agent: ${name}`,
        ),
      })),
    };
  },
};
