import { evaluate, evaluateUnder } from '../robots/evaluate.ts';
import type { Robots } from '../robots/parse.ts';
import type { Reading } from '../robots/readings.ts';
import type { CrawlerRules } from '../robots/structure.ts';
import { crawlerRules, starRules } from '../robots/structure.ts';
import type { Crawler, Outcome } from '../robots/types.ts';
import { examplePaths, UNLIKE_PAGES } from './examples.ts';

export type SiteAccess = 'open' | 'partly_closed' | 'closed' | 'unconfirmed';

// Keeps the cost linear in the file. Past this many overruled rules, the rest are taken to work.
const MOST_RULES_TRIED = 16;

/** Whether a catch-all disallows the crawler, whatever exceptions there are. */
export const isShutOut = (robots: Robots, crawler: string | Crawler): boolean =>
  UNLIKE_PAGES.every((path) => evaluate(robots, path, crawler).outcome === 'disallowed');

// Most crawlers share the `*` group, and one file is asked about for many pages.
const remembered = new WeakMap<CrawlerRules, SiteAccess>();

/** How much of a site a crawler may fetch. */
export function siteAccess(robots: Robots, crawler: string | Crawler, reading: Reading): SiteAccess {
  if (reading.needsPlain200 && robots.source.truncated) return 'open';
  const selection = crawlerRules(robots, crawler, reading);
  const outcomeOf = (path: string): Outcome => evaluateUnder(robots, path, crawler, reading).outcome;
  if (!selection || reading.starMustAllow)
    return probe(outcomeOf, [selection, reading.starMustAllow ? starRules(robots, reading) : null]);
  const access = remembered.get(selection) ?? probe(outcomeOf, [selection]);
  remembered.set(selection, access);
  return access;
}

/** Finds the usual outcome, then tries the paths of the rules that go against it. */
function probe(outcomeOf: (path: string) => Outcome, selections: (CrawlerRules | null)[]): SiteAccess {
  const usual = outcomeOf('/');
  if (usual === 'unconfirmed') return usual;
  if (UNLIKE_PAGES.some((path) => outcomeOf(path) !== usual)) return 'partly_closed';

  const exception = usual === 'allowed' ? 'disallow' : 'allow';
  const tried = new Set<string>();
  for (const directive of selections.flatMap((selection) => selection?.directives ?? [])) {
    if (directive.key !== exception || tried.has(directive.value)) continue;
    const paths = examplePaths(directive.value).filter((path) => !path.startsWith('/robots.txt'));
    if (paths.length === 0) continue;
    const overruled = tried.size < MOST_RULES_TRIED && paths.every((path) => outcomeOf(path) === usual);
    if (!overruled) return 'partly_closed';
    tried.add(directive.value);
  }
  return usual === 'allowed' ? 'open' : 'closed';
}
