import { count, formatNumber, listOf } from '../../base/text/phrases.ts';
import { crawlerNamed } from '../../engine/crawlers/lookup.ts';
import { ruleText } from '../../net/snapshot/verdict-wording.ts';
import type { Identity } from './addresses.ts';
import {
  describeSize,
  describeStatuses,
  ignoresFile,
  type LogAnswer,
  nameOf,
  notesOn,
  purposeOf,
  sum,
  tableOf,
} from './answer-parts.ts';
import { draftEffect } from './draft-effect.ts';
import { type CrawlerLog, type LogReport, ownTraffic } from './report.ts';

function describeLeader(ranked: CrawlerLog[], [doubt]: LogReport['doubts']): string {
  const came = ranked.filter((each) => ownTraffic(each, 'requests') > 0);
  const [first] = came;
  if (!first)
    return ranked.length > 0
      ? 'Every bot’s request failed the address check'
      : doubt
        ? `Not known: ${doubt.text}`
        : 'No bot came';
  return `${count(came.length, 'bot')} came, led by ${nameOf(first)} with ${count(ownTraffic(first, 'requests'), 'request')}`;
}

function whoComes({ crawlers, doubts }: LogReport): LogAnswer {
  const purposes = [...new Set(crawlers.map(purposeOf))].map((name) => {
    const own = crawlers.filter((crawler) => purposeOf(crawler) === name);
    return {
      name,
      requests: sum(own, (each) => ownTraffic(each, 'requests')),
      size: describeSize(own),
    };
  });
  const ranked = crawlers.toSorted((a, b) => ownTraffic(b, 'requests') - ownTraffic(a, 'requests'));
  const [first] = ranked;
  return {
    question: 'Who comes?',
    tone: 'plain',
    answer: describeLeader(ranked, doubts),
    notes: first
      ? [
          `${purposes
            .sort((a, b) => b.requests - a.requests)
            .map(({ name, requests, size }) => `${name}: ${formatNumber(requests)} (${size})`)
            .join(' · ')}`,
        ]
      : [],
    table: tableOf(
      ['Crawler', 'Purpose', 'Requests', 'Bytes', 'Statuses'],
      ranked.map((each) => [
        nameOf(each),
        purposeOf(each),
        ownTraffic(each, 'requests'),
        describeSize([each]),
        describeStatuses(each.statuses),
      ]),
    ),
  };
}

function whoBreaches(report: LogReport): LogAnswer {
  const { crawlers, isJudged, judgedByHistory, fileNotice, hasRobots } = report;
  const [doubt] = report.doubts;
  const question = 'Who fetches what the file disallows?';
  if (!isJudged)
    return {
      question,
      tone: hasRobots ? 'warn' : 'plain',
      answer: hasRobots ? 'Not known: robots.txt could not be read' : 'Not judged: no robots.txt was given',
      notes: hasRobots ? [] : ['Neither its rules nor its Crawl-delay were checked. --robots names it.'],
      table: null,
    };
  const breaching = crawlers
    .filter((each) => ownTraffic(each, 'disallowed') > 0)
    .sort((a, b) => ownTraffic(b, 'disallowed') - ownTraffic(a, 'disallowed'));
  const ignoring = breaching.filter(({ token }) => ignoresFile(token)).map(({ token }) => token);
  const byToday = sum(crawlers, ({ requests }) => requests) - judgedByHistory;
  const unchecked = sum(breaching, ({ identity }) => identity.unchecked.disallowed);
  return {
    question,
    tone: breaching.length > 0 || doubt ? 'warn' : fileNotice ? 'plain' : 'good',
    answer:
      breaching.length > 0
        ? `${count(
            sum(breaching, (each) => ownTraffic(each, 'disallowed')),
            'request',
          )} under the name of ${listOf(breaching.map(nameOf), 3)}${doubt ? `, but ${doubt.text}` : ''}`
        : doubt
          ? `Not known: ${doubt.text}`
          : 'No crawler did',
    notes: [
      ...notesOn(fileNotice),
      byToday > 0 &&
        `${judgedByHistory > 0 ? `${count(byToday, 'request is', 'requests are')} from before the watched history, and so` : 'Requests are'} judged by today’s file, which may not be the one that was served then.`,
      judgedByHistory > 0 &&
        `${count(judgedByHistory, 'request is', 'requests are')} judged by the file of that time, with a day’s grace around each change.`,
      ignoring.length > 0 &&
        `${listOf(ignoring)} may ignore robots.txt, as ${ignoring.length > 1 ? 'their operators say' : 'its operator says'}.`,
      unchecked > 0 &&
        `${count(unchecked, 'of these requests comes', 'of these requests come')} from an address that was not checked, and so may be an impostor’s.`,
    ].filter((note) => note !== false),
    table: tableOf(
      ['Crawler', 'Rule', 'Requests', 'Sample'],
      breaching.flatMap((each) =>
        each.rules.map(({ rule, requests, samples }) => [
          nameOf(each),
          `${ruleText(rule)} (line ${rule.line})`,
          requests,
          samples[0] ?? '',
        ]),
      ),
    ),
  };
}

function whatFails({ failures, crawlers, doubts: [doubt], areUrlsExact }: LogReport): LogAnswer {
  const known = crawlers.filter(({ purpose }) => purpose);
  const statuses = known.flatMap((each) =>
    Object.entries(each.statuses).map(([status, amount]) => ({
      status,
      amount: amount - (each.robotsTxt.statuses[status] ?? 0),
    })),
  );
  const having = (pattern: RegExp): number =>
    sum(statuses, ({ status, amount }) => (pattern.test(status) ? amount : 0));
  const [errors, redirects, seen] = [having(/^[45]/), having(/^3(?!04)/), having(/^\d/)];
  const none = doubt
    ? `Not known: ${doubt.text}`
    : seen > 0
      ? 'None did'
      : 'Not known: the log has no status for a crawler that we know';
  return {
    question: 'Which URLs fail for crawlers?',
    tone: errors > 0 ? 'warn' : errors + redirects === 0 && seen > 0 && !doubt ? 'good' : 'plain',
    answer:
      errors + redirects > 0
        ? `Of ${count(seen, 'request')}, ${formatNumber(errors)} got an error and ${formatNumber(redirects)} a redirect`
        : none,
    notes: [
      ...(known.length < crawlers.length
        ? ['Bots that we do not know are left out, since scanners ask for pages that never were.']
        : []),
      ...(areUrlsExact ? [] : ['The log has too many URLs to count each, so the rarest are left out.']),
    ],
    table: tableOf(
      ['URL', 'Status', 'Requests', 'Crawlers'],
      failures.map(({ path, status, requests, tokens }) => [
        path,
        String(status),
        requests,
        listOf(tokens, 3),
      ]),
    ),
  };
}

function manners({ crawlers, isJudged }: LogReport): LogAnswer {
  const known = crawlers.filter(
    (each) => (each.purpose || each.robotsTxt.requests > 0) && ownTraffic(each, 'requests') > 0,
  );
  const hasty = known.filter(({ delay }) => delay?.sooner);
  const reading = known.filter(({ robotsTxt }) => robotsTxt.requests > 0);
  // nginx writes 444 for a connection that it drops.
  const failing = reading.filter(({ robotsTxt }) =>
    Object.keys(robotsTxt.statuses).some((status) => /^(?:5|429|444|40[13])/.test(status)),
  );
  function pace({ token, delay }: CrawlerLog): string {
    if (!delay) return isJudged ? 'None is asked' : 'Not judged';
    const kept =
      delay.sooner === null
        ? 'the log’s times cannot tell'
        : delay.sooner === 0
          ? 'kept'
          : `${count(delay.sooner, 'request')} came sooner`;
    return `${delay.seconds} s: ${kept}${delay.sooner && crawlerNamed(token).honoursCrawlDelay === 'no' ? ' (it does not support Crawl-delay)' : ''}`;
  }
  const delays =
    hasty.length > 0
      ? `, and ${hasty.length} came sooner than Crawl-delay asks`
      : known.some(({ delay }) => delay?.sooner === 0)
        ? ', and none was seen to break Crawl-delay'
        : '';
  return {
    question: 'Do they fetch robots.txt, and keep to Crawl-delay?',
    tone: hasty.length + failing.length > 0 ? 'warn' : 'plain',
    answer: `${reading.length} of ${count(known.length, 'crawler')} fetched robots.txt${delays}`,
    notes: [
      ...(failing.length > 0 ? [`${listOf(failing.map(({ token }) => token))} got an error for it.`] : []),
      ...(reading.length < known.length
        ? [
            'A crawler may use a copy from before the log, or one fetched under another of its operator’s names.',
          ]
        : []),
    ],
    table: tableOf(
      ['Crawler', 'robots.txt', 'Crawl-delay'],
      known.map((each) => [
        nameOf(each),
        describeStatuses(each.robotsTxt.statuses) || 'Not fetched',
        pace(each),
      ]),
    ),
  };
}

function identities({ crawlers }: LogReport): LogAnswer {
  const total = (identity: Identity, among = crawlers): number =>
    sum(among, (each) => each.identity[identity].requests);
  const checked = crawlers.filter(({ hasRanges }) => hasRanges);
  return {
    question: 'Is it really that crawler?',
    tone: total('impostor') > 0 ? 'warn' : 'plain',
    answer:
      checked.length > 0
        ? `${count(total('verified'), 'request')} verified, ${formatNumber(total('impostor'))} from impostors, ${formatNumber(total('unchecked'))} not checked`
        : 'Not checked: anyone can send a crawler’s name',
    notes: [
      ...(total('impostor') > 0
        ? [
            'Impostors’ requests are left out of the other answers. The ranges are today’s, so an old address may have been real.',
          ]
        : []),
      ...(total('unchecked', checked) > 0
        ? [
            'A proxy’s address alone, one that an unknown proxy forwards, or that of a person’s own device, is not checked. You can name your own proxies.',
          ]
        : []),
      ...(total('impostor') > 0 && total('verified') === 0
        ? ['None was verified, so the log may hold the address of a proxy that we do not know.']
        : []),
    ],
    table: tableOf(
      ['Crawler', 'Verified', 'Impostor', 'Not checked'],
      checked.map(({ token, identity }) => [
        token,
        identity.verified.requests,
        identity.impostor.requests,
        identity.unchecked.requests,
      ]),
    ),
  };
}

/** The questions, for the screen, the terminal and the report alike. The last needs a draft. */
export const answersOf = (report: LogReport): LogAnswer[] =>
  report.crawlers.length === 0
    ? [whoComes(report)]
    : [
        whoComes(report),
        whoBreaches(report),
        whatFails(report),
        manners(report),
        identities(report),
        ...draftEffect(report),
      ];
