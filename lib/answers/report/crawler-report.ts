import type { KnownCrawler, Purpose } from '../../engine/crawlers/types.ts';
import { comparedPath, ruleOf } from '../../engine/robots/evaluate.ts';
import type { Robots } from '../../engine/robots/parse.ts';
import { type Reading, readingFor } from '../../engine/robots/readings.ts';
import { type CrawlerRules, crawlerRules, starRules, writtenDelay } from '../../engine/robots/structure.ts';
import type { Rule, Verdict } from '../../engine/robots/types.ts';
import { robotsOf } from '../../net/snapshot/snapshot.ts';
import { judgeUnder } from '../../net/snapshot/verdict.ts';
import { reportedPage } from '../diagnosis/crawler-page.ts';
import { diagnose } from '../diagnosis/diagnose.ts';
import type { Diagnosis } from '../diagnosis/types.ts';
import type { LineRange } from '../signals/cloudflare.ts';
import { type Indexing, resolveIndexing } from '../signals/indexing.ts';
import { readPageRules } from '../signals/page-rules.ts';
import { describeDelay, notesOn } from './crawler-notes.ts';
import { type Disagreement, disagreements } from './disagreements.ts';
import type { ReportInput } from './input.ts';
import { explainGroup } from './wording.ts';

const MOST_OVERRULED = 10;

export interface CrawlerReport extends Verdict {
  token: string;
  operator: string;
  purpose: Purpose;
  /** Why that group applies. */
  groupNote: string | null;
  /** The Crawl-delay in the file, whether or not the crawler obeys it. */
  writtenDelay: { seconds: number; line: number; note: string } | null;
  /** The other rules that match, strongest first; at most ten. */
  overruled: (Rule & { why: string })[];
  disagreements: Disagreement[];
  notes: string[];
  /** What the last good copy says, while the file is unreachable. */
  lastGood: Verdict | null;
  /** Null when the page was not looked at. */
  indexing: Indexing | null;
  diagnosis: Diagnosis;
}

export function reportOnCrawler(input: ReportInput, crawler: KnownCrawler): CrawlerReport {
  const { url, snapshot, lastGood, now } = input;
  const page = reportedPage(input, crawler);
  const { token, operator, purposes } = crawler;
  const reading = readingFor(crawler, input.reading);
  const verdict = judgeUnder(snapshot, url, crawler, reading);
  const robots = robotsOf(snapshot);
  const file = verdict.group && robots;
  const own = file && crawlerRules(file, crawler, reading);
  const delay = file && writtenDelay(file, crawler, reading);
  const applied = file && appliedRules(file, crawler, reading, verdict);
  return {
    token,
    operator,
    purpose: purposes[0],
    ...verdict,
    groupNote:
      verdict.group &&
      (applied === own
        ? explainGroup(verdict.group, token)
        : 'The cautious reading also needs the * group to allow the page.'),
    writtenDelay: delay
      ? { ...delay, note: describeDelay(crawler, delay.seconds, verdict.crawlDelay) }
      : null,
    overruled: applied && verdict.rule ? overruledRules(applied, comparedPath(url, reading)) : [],
    disagreements: disagreements(snapshot, url, crawler, reading),
    notes: notesOn(crawler, verdict, robots),
    lastGood: lastGood ? judgeUnder(lastGood, url, crawler, reading) : null,
    indexing: page ? resolveIndexing(page, readPageRules(page, [token]), crawler, now) : null,
    diagnosis: diagnose(input, crawler),
  };
}

function overruledRules(selection: CrawlerRules, path: string): CrawlerReport['overruled'] {
  const [winner, ...losers] = selection.rules.matching(path);
  if (!winner) return [];
  return losers.slice(0, MOST_OVERRULED).map(({ directive, pattern }) => {
    const why =
      pattern.length < winner.pattern.length
        ? `Shorter: ${pattern.length} against ${winner.pattern.length} characters`
        : directive.key === winner.directive.key
          ? 'Same length, but on a later line'
          : `Same length, and ${winner.directive.key === 'allow' ? 'Allow' : 'Disallow'} wins a tie`;
    return { ...ruleOf(directive), why };
  });
}

const appliedRules = (
  robots: Robots,
  crawler: KnownCrawler,
  reading: Reading,
  { group }: Verdict,
): CrawlerRules | null =>
  group && (group.via === 'star' ? starRules(robots, reading) : crawlerRules(robots, crawler, reading));

/** The lines of the groups that a verdict came from. */
export function appliedLines(
  robots: Robots,
  crawler: KnownCrawler,
  reading: Reading,
  verdict: Verdict,
): LineRange[] {
  return (appliedRules(robots, crawler, reading, verdict)?.groups ?? []).map(({ agents, lastLine }) => ({
    from: agents[0]?.line ?? lastLine,
    to: lastLine,
  }));
}
