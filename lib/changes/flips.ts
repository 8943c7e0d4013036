import { ANY_PAGE, examplePaths } from '../analysis/examples.ts';
import { CATALOGUE } from '../crawlers/catalogue.ts';
import { customCrawler, findCrawler } from '../crawlers/lookup.ts';
import { UNNAMED_CRAWLER } from '../crawlers/purposes.ts';
import type { KnownCrawler } from '../crawlers/types.ts';
import { LONGEST_TOKEN, TOKEN_SHAPE } from '../crawlers/user-agent.ts';
import { isRule } from '../robots/directives.ts';
import { AS_INTENDED, groupsOf } from '../robots/structure.ts';
import type { ReadingName, Verdict } from '../robots/types.ts';
import { profileOf } from '../snapshot/profile.ts';
import { robotsOf, type Snapshot } from '../snapshot/snapshot.ts';
import { judge, judgeSite } from '../snapshot/verdict.ts';
import { pathOf } from '../url/parse.ts';

const MOST_EXAMPLE_RULES = 2000;
const MOST_OTHER_NAMES = 200;
const MOST_LISTED = 2000;

export interface Comparison {
  before: Snapshot;
  after: Snapshot;
  /** The user's own; only their paths count. */
  urls: string[];
  /** These come first. The whole catalogue and the names in both files follow. */
  chosen: KnownCrawler[];
  reading: ReadingName | null;
}

export interface Flip {
  path: string;
  /** Derived from a rule, rather than given by the user. */
  isExample: boolean;
  before: Verdict;
  after: Verdict;
}

/** Crawlers whose verdicts change in just the same way. */
export interface FlipGroup {
  /** An empty one stands for any crawler that the files do not name. */
  tokens: string[];
  /** Those that lose their permission come first. */
  flips: Flip[];
  newlyBlocked: number;
  newlyAllowed: number;
  delay: { before: number | null; after: number | null } | null;
}

export interface Flips {
  groups: FlipGroup[];
  urls: number;
  examples: number;
  crawlers: number;
  /** Rules past the limit, for which no example was tried. */
  untriedRules: number;
}

/** The rules that only one file has come first, so that a limit cuts only the least telling. */
function patternsOf(files: Snapshot[]): string[] {
  const sets = files.map(
    (file) =>
      new Set(
        robotsOf(file)
          ?.directives.filter(isRule)
          .map(({ key, value }) => `${key} ${value}`),
      ),
  );
  const all = sets.flatMap((set) => [...set]);
  const changed = all.filter((rule) => !sets.every((set) => set.has(rule)));
  return [...new Set([...changed, ...all].map((rule) => rule.slice(rule.indexOf(' ') + 1)))];
}

function crawlersOf({ before, after, chosen }: Comparison): KnownCrawler[] {
  const namesIn = (file: Snapshot): Set<string> => {
    const robots = robotsOf(file);
    return new Set(robots && groupsOf(robots, AS_INTENDED).agents.map(({ value }) => value));
  };
  const [old, now] = [namesIn(before), namesIn(after)];
  const names = [...old, ...now].filter(
    (name) => name.length <= LONGEST_TOKEN && TOKEN_SHAPE.test(name) && !findCrawler(name),
  );
  const others = [...new Set([...names.filter((name) => old.has(name) !== now.has(name)), ...names])].slice(
    0,
    MOST_OTHER_NAMES,
  );
  const all = [
    ...chosen,
    ...CATALOGUE.filter(({ status }) => status !== 'retired'),
    ...[...others, UNNAMED_CRAWLER].map((token) => customCrawler({ token })),
  ];
  return all.filter(
    ({ token }, index) =>
      all.findIndex((other) => other.token.toLowerCase() === token.toLowerCase()) === index,
  );
}

const isLoss = ({ before, after }: Flip): boolean =>
  before.outcome === 'allowed' || after.outcome === 'disallowed';

/** Every verdict that differs between two files, newly blocked first. Examples can show a change, never prove there is none. */
export function findFlips(comparison: Comparison): Flips {
  const { before, after, reading } = comparison;
  const own = new Set(comparison.urls.map(pathOf));
  const patterns = patternsOf([before, after]);
  const examples = [['/'], [ANY_PAGE], ...patterns.slice(0, MOST_EXAMPLE_RULES).map(examplePaths)];
  const crawlers = crawlersOf(comparison);

  function flipsFor(crawler: KnownCrawler): Flip[] {
    const flipOf = (path: string): Flip[] => {
      // A whole URL takes the engine's quickest way.
      const url = `http://site${path}`;
      const flip = {
        path,
        isExample: !own.has(path),
        before: judge(before, url, crawler, reading),
        after: judge(after, url, crawler, reading),
      };
      return flip.before.outcome === flip.after.outcome ? [] : [flip];
    };
    const all = [
      ...[...own].flatMap(flipOf),
      ...examples.flatMap((paths) => paths.flatMap(flipOf).slice(0, 1)),
    ];
    const flips = [...new Map(all.map((flip) => [flip.path, flip])).values()];
    return [...flips.filter(isLoss), ...flips.filter((flip) => !isLoss(flip))];
  }

  const byProfile = new Map<string, { flips: Flip[]; changes: number }>();
  const changeIds = new Map<string, number>();
  const groups = new Map<string, FlipGroup>();
  for (const crawler of crawlers) {
    const profile = profileOf(before, crawler, reading) + profileOf(after, crawler, reading);
    let found = byProfile.get(profile);
    if (!found) {
      const flips = flipsFor(crawler);
      const changes = flips
        .map(
          (flip) => `${flip.path} ${flip.after.outcome} ${flip.before.rule?.line} ${flip.after.rule?.line}`,
        )
        .join('\n');
      if (!changeIds.has(changes)) changeIds.set(changes, changeIds.size);
      found = { flips, changes: changeIds.get(changes) as number };
      byProfile.set(profile, found);
    }
    const { flips, changes } = found;
    const [was, is] = [before, after].map((file) => judge(file, ANY_PAGE, crawler, reading).crawlDelay) as [
      number | null,
      number | null,
    ];
    const delay =
      was === is || !crawler.fetches || judgeSite(after, crawler, reading) === 'closed'
        ? null
        : { before: was, after: is };
    if (flips.length === 0 && !delay) continue;

    const key = JSON.stringify([changes, delay]);
    const newlyBlocked = flips.filter(isLoss).length;
    const group = groups.get(key) ?? {
      tokens: [],
      flips: flips.slice(0, MOST_LISTED),
      newlyBlocked,
      newlyAllowed: flips.length - newlyBlocked,
      delay,
    };
    group.tokens.push(crawler.token);
    groups.set(key, group);
  }
  const weight = ({ newlyBlocked, newlyAllowed }: FlipGroup): number =>
    newlyBlocked > 0 ? 2 : newlyAllowed > 0 ? 1 : 0;
  return {
    groups: [...groups.values()].sort((a, b) => weight(b) - weight(a)),
    urls: own.size,
    examples: new Set(examples.flat()).size,
    crawlers: crawlers.length,
    untriedRules: Math.max(0, patterns.length - MOST_EXAMPLE_RULES),
  };
}
