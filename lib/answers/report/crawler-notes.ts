import { listOf } from '../../base/text/phrases.ts';
import type { KnownCrawler } from '../../engine/crawlers/types.ts';
import type { Robots } from '../../engine/robots/parse.ts';
import { groupsOf } from '../../engine/robots/structure.ts';
import type { Verdict } from '../../engine/robots/types.ts';

/** What a verdict alone would overstate. None of this changes it. */
export function notesOn(crawler: KnownCrawler, verdict: Verdict, robots: Robots | null): string[] {
  const { token, operator, obeysRobots, status, quirk } = crawler;
  const { outcome, reason, group } = verdict;
  const isNamed = group !== null && group.via !== 'star';
  const file = robots && groupsOf(robots);
  const oldNames = isNamed ? [] : (crawler.mayHonour ?? []).filter((name) => file?.naming(name).length);
  const isBlocked = outcome === 'disallowed' && crawler.fetches;
  const fileFailed = reason === 'server_error' || reason === 'unreachable';
  const notes = [
    !crawler.fetches &&
      status !== 'retired' &&
      'This is a control token: it states a preference, and nothing fetches under its name.',
    isBlocked &&
      obeysRobots === 'no' &&
      `${operator} says that it ignores robots.txt, so it may fetch the page anyway.`,
    isBlocked && obeysRobots === 'partly' && `${operator} says that it does not always obey robots.txt.`,
    isBlocked &&
      obeysRobots === 'unknown' &&
      status !== 'custom' &&
      status !== 'community' &&
      `${operator} has not said that it obeys robots.txt.`,
    !crawler.fetches &&
      group?.via === 'star' &&
      crawler.starEvidence === 'unknown' &&
      `${operator} does not say whether * applies to it; by the standard it does.`,
    !crawler.obeysStar &&
      reason === 'no_group' &&
      'It ignores the * group: only a group that names it applies.',
    oldNames.length > 0 &&
      `The file names ${listOf(oldNames)}. In 2024 ${operator} said that ${token} honours such rules, but its documentation does not.`,
    fileFailed &&
      outcome === 'allowed' &&
      quirk === 'open-when-unreachable' &&
      `${operator} uses a copy up to 30 days old if it has one, and otherwise acts as if there were no file.`,
    (fileFailed || reason === 'file_ignored') &&
      outcome === 'allowed' &&
      quirk === 'open-unless-200' &&
      `${operator} treats the site as open unless robots.txt answers 200 and is under 500 KB.`,
    reason === 'unreachable' &&
      verdict.reading === 'lenient' &&
      'The lenient reading fails open: the file was never read.',
    (fileFailed || reason === 'rate_limited') &&
      verdict.reading === 'google' &&
      'Google stops for 12 hours, then uses its last good copy for up to 30 days.',
  ];
  return notes.filter((note) => typeof note === 'string');
}

export function describeDelay(crawler: KnownCrawler, written: number, obeyed: number | null): string {
  if (crawler.honoursCrawlDelay === 'no') return `${crawler.operator} ignores it`;
  if (!crawler.fetches) return 'this token fetches nothing';
  if (obeyed === null) return 'this reading ignores it';
  if (obeyed < written) return `this reading waits ${obeyed} s at most`;
  return crawler.honoursCrawlDelay === 'yes'
    ? `${crawler.token} honours it`
    : `not known whether ${crawler.token} honours it`;
}
