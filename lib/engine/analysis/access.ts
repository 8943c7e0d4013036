import type { Directive } from '../robots/directives.ts';
import type { Robots } from '../robots/parse.ts';
import type { Reading } from '../robots/readings.ts';
import { type Rulebook, type RuleList, rulebookOf } from '../robots/structure.ts';
import type { Crawler, Rule } from '../robots/types.ts';
import { Budget } from './budget.ts';
import { findPath, type Goal } from './find-path.ts';
import { EVERY_PATH } from './globs.ts';

export type SiteAccess = 'open' | 'partly_closed' | 'closed' | 'unconfirmed';

/** A path with this outcome that also meets the other goals. Null if there is none, or the budget ran out. */
export function findPathThatIs(
  outcome: 'allowed' | 'disallowed',
  { own, star, reading }: Rulebook,
  goals: Goal[],
  budget: Budget,
): string | null {
  const find = (kind: Rule['kind'], ...lists: RuleList[]): string | null =>
    findPath([...goals, ...lists.map((list) => ({ list, kind }))], reading, budget);
  return outcome === 'allowed' ? find('allow', own, star) : (find('disallow', own) ?? find('disallow', star));
}

/** The catch-all that disallows the crawler, whatever exceptions there are to it. */
export function catchAllOf({ own, star }: Rulebook): Directive | null {
  return (
    [own, star].map((list) => list.winner(EVERY_PATH)?.directive).find((rule) => rule?.key === 'disallow') ??
    null
  );
}

// `Allow: /robots.txt` is written for that one file, and does not open a site.
const PAGES = [{ outside: '/robots.txt#' }];
// A report asks for dozens of crawlers, so each gets a small share of the usual budget.
const STEPS = 2_000_000;

// Most crawlers share the `*` group, and one file is asked about for many pages.
const remembered = new WeakMap<Robots, Map<string, SiteAccess>>();

/** How much of a site a crawler may fetch. `open` and `closed` are proved for every URL. */
export function siteAccess(robots: Robots, crawler: string | Crawler, reading: Reading): SiteAccess {
  const rulebook = rulebookOf(robots, crawler, reading);
  const known = remembered.get(robots) ?? new Map<string, SiteAccess>();
  const access = known.get(rulebook.key) ?? decide(rulebook);
  remembered.set(robots, known.set(rulebook.key, access));
  return access;
}

function decide(rulebook: Rulebook): SiteAccess {
  if (rulebook.isUnconfirmed) return 'unconfirmed';
  const budget = new Budget(STEPS);
  const isShutOut = catchAllOf(rulebook) !== null;
  if (findPathThatIs(isShutOut ? 'allowed' : 'disallowed', rulebook, PAGES, budget) !== null)
    return 'partly_closed';
  return !budget.isComplete ? 'unconfirmed' : isShutOut ? 'closed' : 'open';
}
