import { READING_NAMES, READINGS, type Reading } from '../../engine/robots/readings.ts';
import type { Crawler, Verdict } from '../../engine/robots/types.ts';
import type { Snapshot } from '../../net/snapshot/snapshot.ts';
import { judgeUnder } from '../../net/snapshot/verdict.ts';

export interface Disagreement extends Pick<Verdict, 'reading' | 'outcome' | 'reason' | 'rule'> {
  why: string;
}

type Borrow = (ours: Reading, theirs: Reading) => Partial<Reading>;

const syntax =
  (key: keyof Reading['syntax']): Borrow =>
  (ours, theirs) => ({ syntax: { ...ours.syntax, [key]: theirs.syntax[key] } });
const matching =
  (key: keyof Reading['matching']): Borrow =>
  (ours, theirs) => ({ matching: { ...ours.matching, [key]: theirs.matching[key] } });
const only =
  (...keys: (keyof Reading)[]): Borrow =>
  (_, theirs) =>
    Object.fromEntries(keys.map((key) => [key, theirs[key]]));

// Those that need no recompiling come first.
const SWITCHES: [Borrow, why: string][] = [
  [
    only('whenUnavailable', 'whenRateLimited', 'whenServerFails', 'whenUnreachable', 'needsPlain200'),
    'The readings differ on what to do when robots.txt is unreachable.',
  ],
  [
    only('doubtsUnreadable'),
    'The cautious reading gives no answer for a file that it cannot read with certainty.',
  ],
  [only('starMustAllow'), 'The cautious reading also needs the * group to allow the page.'],
  [
    only('allowsRobotsTxt'),
    'The standard always allows /robots.txt; Google’s parser makes no exception for it.',
  ],
  [
    only('naming'),
    'The readings differ on which User-agent line names this crawler. Google’s parser cuts a name at its first digit, space or dot; the lenient reading also takes a prefix.',
  ],
  [
    syntax('forgiving'),
    'A key is misspelled or lacks its colon. Strict crawlers skip such a line, but Google accepts it.',
  ],
  [syntax('decodesUtf16'), 'The file is UTF-16, which only the lenient reading decodes.'],
  [syntax('googleLines'), 'Google’s parser reads stray bytes and very long lines in its own way.'],
  [matching('tie'), 'An Allow and a Disallow are equally long. The cautious reading lets Disallow win.'],
  [matching('indexPages'), 'In Google’s parser, allowing an index page also allows its directory.'],
  [
    matching('encoding'),
    'The standard normalises percent-escapes before it compares; Google’s parser compares them as written.',
  ],
];

// The engine remembers compiled rules by these objects, so each mixture is made once.
const mixtures = new WeakMap<Reading, Map<Reading, [Reading, why: string][]>>();

function mixturesOf(ours: Reading, theirs: Reading): [Reading, why: string][] {
  const byTheirs = mixtures.get(ours) ?? new Map<Reading, [Reading, string][]>();
  mixtures.set(ours, byTheirs);
  const mixed =
    byTheirs.get(theirs) ??
    SWITCHES.map(([borrow, why]): [Reading, string] => [{ ...ours, ...borrow(ours, theirs) }, why]).filter(
      ([reading]) => JSON.stringify(reading) !== JSON.stringify(ours),
    );
  byTheirs.set(theirs, mixed);
  return mixed;
}

/** The readings that come to another outcome. The cause is the one switch that flips it. */
export function disagreements(
  snapshot: Snapshot,
  url: string,
  crawler: Crawler,
  ours: Reading,
): Disagreement[] {
  const outcomeUnder = (reading: Reading): string => judgeUnder(snapshot, url, crawler, reading).outcome;
  const ourOutcome = outcomeUnder(ours);
  return READING_NAMES.flatMap((name) => {
    const { reading, outcome, reason, rule } = judgeUnder(snapshot, url, crawler, READINGS[name]);
    if (outcome === ourOutcome) return [];
    const cause = mixturesOf(ours, READINGS[name]).find(([mixed]) => outcomeUnder(mixed) === outcome);
    return [
      {
        reading,
        outcome,
        reason,
        rule,
        why: cause?.[1] ?? 'More than one difference between the readings applies here.',
      },
    ];
  });
}
