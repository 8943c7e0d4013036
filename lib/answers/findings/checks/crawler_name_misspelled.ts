import { distance } from 'fastest-levenshtein';
import { quote } from '../../../base/text/phrases.ts';
import { CATALOGUE } from '../../../engine/crawlers/catalogue.ts';
import { findCommunityCrawler, findCrawler } from '../../../engine/crawlers/lookup.ts';
import { resolveToken } from '../../../engine/crawlers/user-agent.ts';
import { type Check, linesOf } from '../finding.ts';
import { unquoted, withValue } from '../fixes.ts';
import type { FileSubject } from '../subjects.ts';

const lettersAndDigits = (name: string): string => name.toLowerCase().replace(/[^a-z0-9]/g, '');
const sorted = (name: string): string => [...name].sort().join('');

const TOKENS = CATALOGUE.filter(({ status }) => status !== 'retired').map(({ token }) => ({
  token,
  letters: lettersAndDigits(token),
}));

// Short names are one letter apart by chance: DotBot, HotBot.
const SHORTEST_FOR_TYPOS = 9;

function meantToken(value: string): { token: string; certain: boolean } | undefined {
  if (value.startsWith('Mozilla/')) {
    const resolved = resolveToken(value);
    return 'token' in resolved && findCrawler(resolved.token) ? { ...resolved, certain: true } : undefined;
  }
  const name = lettersAndDigits(value.slice(0, 100).split('/', 1)[0] as string);
  const same = TOKENS.find(({ letters }) => letters === name);
  if (same) return { token: same.token, certain: true };
  const near = TOKENS.find(({ letters }) => {
    if (letters[0] !== name[0] || Math.abs(letters.length - name.length) > 1) return false;
    const apart = distance(letters, name);
    return apart === 1
      ? letters.length >= SHORTEST_FOR_TYPOS
      : apart === 2 && sorted(letters) === sorted(name);
  });
  return near && { token: near.token, certain: false };
}

export const crawlerNameMisspelled: Check<FileSubject> = {
  id: 'crawler_name_misspelled',
  severity: 'medium',
  run({ groups, textOf, oddLines, joinedLines }) {
    const reported = new Set(linesOf([...oddLines, ...joinedLines]));
    const found = groups.agents.flatMap(({ value, line }) => {
      const meant =
        reported.has(line) || unquoted(value) !== value || findCommunityCrawler(value)
          ? undefined
          : meantToken(value);
      // Block lists often hold every spelling, the right one included.
      const isMissed =
        meant &&
        [meant.token, ...(findCrawler(meant.token)?.aliases ?? [])].every(
          (name) => groups.naming(name).length === 0,
        );
      return isMissed ? [{ ...meant, value, line }] : [];
    });
    if (!found[0]) return null;
    const { value, token } = found[0];
    return {
      title: `${quote(value)} does not name ${token}`,
      effect: `A group applies only to the exact name, so ${token} does not get these rules.`,
      fix: `If that is the crawler you mean, write “User-agent: ${token}”.`,
      lines: linesOf(found),
      // Respelling a name moves a rule that was written on purpose.
      intended: [],
      edits: found
        .filter(({ certain }) => certain)
        .map(({ line, value, token }) => ({ line, lines: [withValue(textOf(line), value, token)] })),
    };
  },
};
