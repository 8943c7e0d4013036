import { listOf } from '../../base/text/phrases.ts';
import { customCrawler } from '../../engine/crawlers/lookup.ts';
import { crawlersFor, UNNAMED_CRAWLER } from '../../engine/crawlers/purposes.ts';
import { parse, type Robots } from '../../engine/robots/parse.ts';
import { closingRule } from './closed-crawlers.ts';
import type { Finding, Problem } from './finding.ts';
import { applyEdits } from './fixes.ts';

const SEARCH_CRAWLERS = [...crawlersFor('search'), customCrawler({ token: UNNAMED_CRAWLER })];

/** Raises a mistake that closes the site to a search crawler: one that the file as it was meant would let in. */
export function accidentReview(
  robots: Robots,
  lines: readonly string[],
): (problem: Problem) => Problem & Pick<Finding, 'shutsOut'> {
  const closed = SEARCH_CRAWLERS.filter((crawler) => closingRule(robots, crawler));
  return (problem) => {
    const edits = problem.intended ?? problem.edits ?? [];
    if (closed.length === 0 || edits.length === 0) return problem;
    const meant = parse(applyEdits(lines.join('\n'), edits));
    const victims = closed.filter((crawler) => !closingRule(meant, crawler));
    // One name for each operator is enough.
    const shutsOut = victims
      .filter((crawler) => victims.find(({ operator }) => operator === crawler.operator) === crawler)
      .map(({ token }) => token || '*');
    if (shutsOut.length === 0) return problem;
    return {
      ...problem,
      severity: 'high',
      shutsOut,
      title: `${problem.title}, which closes the site to ${listOf(shutsOut)}`,
    };
  };
}
