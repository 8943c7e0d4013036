import type { FileNotice } from '../../answers/report/file-report.ts';
import { describeNotice } from '../../answers/report/wording.ts';
import { count, formatNumber, formatSize, listOf } from '../../base/text/phrases.ts';
import { crawlerNamed, findCommunityCrawler } from '../../engine/crawlers/lookup.ts';
import { PURPOSE_LABELS } from '../../engine/crawlers/purposes.ts';
import { DAY } from '../../net/snapshot/freshness.ts';
import { ruleText } from '../../net/snapshot/verdict-wording.ts';
import { audienceOf } from '../compare/wording.ts';
import type { Identity } from './ranges.ts';
import { type CrawlerLog, type LogReport, ownTraffic } from './report.ts';

export interface LogAnswer {
  question: string;
  tone: 'good' | 'warn' | 'plain';
  answer: string;
  /** What limits the answer. */
  notes: string[];
  table: { titles: string[]; rows: (string | number)[][] } | null;
}

const sum = <Item>(items: readonly Item[], amount: (item: Item) => number): number =>
  items.reduce((total, item) => total + amount(item), 0);
const dayOf = (time: number): string => new Date(time).toISOString().slice(0, 10);
// A community list may mean another bot of the same name.
const purposeOf = ({ purpose, token }: CrawlerLog): string =>
  purpose
    ? `${PURPOSE_LABELS[purpose]}${findCommunityCrawler(token) ? ', by a community list' : ''}`
    : 'Not known to us';
const tableOf = (titles: string[], rows: (string | number)[][]): LogAnswer['table'] =>
  rows.length > 0 ? { titles, rows } : null;
const ignoresFile = (token: string): boolean => ['no', 'partly'].includes(crawlerNamed(token).obeysRobots);

function describeStatuses(statuses: Record<string, number>): string {
  const ranked = Object.entries(statuses).sort((a, b) => b[1] - a[1]);
  const others = sum(ranked.slice(3), ([, amount]) => amount);
  return [...ranked.slice(0, 3), ...(others > 0 ? [['other', others] as const] : [])]
    .map(([status, amount]) => `${status} (${formatNumber(amount)})`)
    .join(', ');
}

export const notesOn = (notice: FileNotice | null): string[] => (notice ? [describeNotice(notice)] : []);

/** How the lines add up, and what kept any from being read. */
export function describeLines(report: LogReport): string {
  const { lines, botLines, visitors, withoutUserAgent, otherHosts, unread, from, to } = report;
  const parts: [number, string][] = [
    [botLines, 'from bots'],
    [visitors, 'from visitors, dropped'],
    [otherHosts, 'for other hosts'],
    [withoutUserAgent, 'without a User-Agent'],
    [unread, 'unread'],
  ];
  const told = parts
    .filter(([amount]) => amount > 0)
    .map(([amount, what]) => `${formatNumber(amount)} ${what}`);
  const days = from !== null && to !== null ? `, ${[...new Set([dayOf(from), dayOf(to)])].join(' to ')}` : '';
  return `${count(lines, 'line')}${days}${told.length > 0 ? `: ${told.join('; ')}` : ''}.`;
}

export function whyNoAnswer({ lines, unread }: LogReport): string {
  if (lines === 0) return 'The log has no lines.';
  return lines === unread
    ? 'No line is in a format that we know.'
    : 'This log has no User-Agent, so it cannot tell which crawlers came. Have the server log in the combined format.';
}

function describeLeader(ranked: CrawlerLog[]): string {
  const came = ranked.filter((each) => ownTraffic(each, 'requests') > 0);
  const [first] = came;
  if (!first) return ranked.length > 0 ? 'Every bot’s request failed the address check' : 'No bot came';
  return `${count(came.length, 'bot')} came, led by ${first.token} with ${count(ownTraffic(first, 'requests'), 'request')}`;
}

function whoComes({ crawlers }: LogReport): LogAnswer {
  const purposes = [...new Set(crawlers.map(purposeOf))].map((name) => {
    const own = crawlers.filter((crawler) => purposeOf(crawler) === name);
    return {
      name,
      requests: sum(own, (each) => ownTraffic(each, 'requests')),
      bytes: sum(own, (each) => ownTraffic(each, 'bytes')),
    };
  });
  const ranked = crawlers.toSorted((a, b) => ownTraffic(b, 'requests') - ownTraffic(a, 'requests'));
  const [first] = ranked;
  return {
    question: 'Who comes?',
    tone: 'plain',
    answer: describeLeader(ranked),
    notes: first
      ? [
          `${purposes
            .sort((a, b) => b.requests - a.requests)
            .map(({ name, requests, bytes }) => `${name}: ${formatNumber(requests)} (${formatSize(bytes)})`)
            .join(' · ')}`,
        ]
      : [],
    table: tableOf(
      ['Crawler', 'Purpose', 'Requests', 'Bytes', 'Statuses'],
      ranked.map((each) => [
        each.token,
        purposeOf(each),
        ownTraffic(each, 'requests'),
        formatSize(ownTraffic(each, 'bytes')),
        describeStatuses(each.statuses),
      ]),
    ),
  };
}

function whoBreaches(report: LogReport): LogAnswer {
  const { crawlers, isJudged, judgedByHistory, fileNotice } = report;
  const question = 'Who fetches what the file disallows?';
  if (!isJudged)
    return {
      question,
      tone: 'warn',
      answer: 'Not known: robots.txt could not be read',
      notes: [],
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
    tone: breaching.length > 0 ? 'warn' : fileNotice ? 'plain' : 'good',
    answer:
      breaching.length > 0
        ? `${count(
            sum(breaching, (each) => ownTraffic(each, 'disallowed')),
            'request',
          )} under the name of ${listOf(
            breaching.map(({ token }) => token),
            3,
          )}`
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
      breaching.flatMap(({ token, rules }) =>
        rules.map(({ rule, requests, samples }) => [
          token,
          `${ruleText(rule)} (line ${rule.line})`,
          requests,
          samples[0] ?? '',
        ]),
      ),
    ),
  };
}

function manners({ crawlers }: LogReport): LogAnswer {
  const known = crawlers.filter(
    (each) => (each.purpose || each.robotsTxt.requests > 0) && ownTraffic(each, 'requests') > 0,
  );
  const hasty = known.filter(({ delay }) => delay?.sooner);
  const reading = known.filter(({ robotsTxt }) => robotsTxt.requests > 0);
  const failing = reading.filter(({ robotsTxt }) =>
    Object.keys(robotsTxt.statuses).some((status) => /^(?:5|429|40[13])/.test(status)),
  );
  function pace({ token, delay }: CrawlerLog): string {
    if (!delay) return 'None is asked';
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
        each.token,
        describeStatuses(each.robotsTxt.statuses) || 'Not fetched',
        pace(each),
      ]),
    ),
  };
}

function identities({ crawlers }: LogReport): LogAnswer {
  const total = (identity: Identity, among = crawlers): number =>
    sum(among, (each) => each.identity[identity].requests);
  const checked = crawlers.filter((each) => each.identity.unchecked.requests < each.requests);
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
      ...(total('impostor') > 0 && total('verified') === 0
        ? ['None was verified, so the log may hold a proxy’s address and not the client’s.']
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

function draftEffect({ crawlers, from, to, areUrlsExact, isJudged, draftNotice }: LogReport): LogAnswer[] {
  if (!isJudged || !crawlers.some(({ draft }) => draft)) return [];
  const affected = crawlers
    .flatMap(({ draft, ...rest }) =>
      draft && draft.requests + draft.opened > 0 ? [{ ...rest, ...draft }] : [],
    )
    .sort((a, b) => b.requests - a.requests);
  const blocked = affected.filter(({ requests }) => requests > 0);
  const [cost, ...moreCosts] = blocked.filter(({ purpose }) => purpose === 'search');
  const saves = blocked.filter(
    ({ purpose, token }) => purpose && purpose !== 'search' && !ignoresFile(token),
  );
  // Less than a day says too little about a month.
  const scale = from !== null && to !== null && to - from >= DAY ? (30 * DAY) / (to - from) : null;
  const saved = (field: 'requests' | 'bytes'): number =>
    Math.round(sum(saves, (each) => each[field]) * (scale ?? 1));
  const opened = sum(affected, (each) => each.opened);
  const opens = opened > 0 ? `. It allows ${count(opened, 'request')} that the file disallows` : '';
  const parts = [
    saves.length > 0 &&
      `saves ${count(saved('requests'), 'request')} and ${formatSize(saved('bytes'))} ${scale ? 'a month' : 'of this log'} from ${audienceOf(saves.map(({ token }) => token))}`,
    cost &&
      `costs ${cost.token} ${areUrlsExact ? '' : 'at least '}${count(cost.urls, 'URL')} that it visits${moreCosts.length > 0 ? ` (${count(moreCosts.length, 'more search crawler loses', 'more search crawlers lose')} some too)` : ''}`,
  ].filter(Boolean);
  return [
    {
      question: 'What would my draft change?',
      tone: cost ? 'warn' : 'plain',
      answer:
        (parts.length > 0
          ? `This ${parts.join(', and ')}`
          : blocked.length > 0
            ? 'It blocks only bots that may not obey it'
            : 'It blocks no request in this log') + opens,
      notes: [
        ...notesOn(draftNotice),
        ...(saves.length > 0
          ? [
              `That is ${scale ? 'at this log’s rate, and ' : ''}if they obey. Bots that we do not know, or that may ignore robots.txt, are not counted as saved.`,
            ]
          : []),
      ],
      table: tableOf(
        ['Crawler', 'Requests blocked', 'Bytes', 'URLs', 'Requests opened'],
        affected.map(({ token, requests, bytes, urls, opened }) => [
          token,
          requests,
          formatSize(bytes),
          urls,
          opened,
        ]),
      ),
    },
  ];
}

/** The five questions, for the screen, the terminal and the report alike. The last needs a draft. */
export const answersOf = (report: LogReport): LogAnswer[] =>
  report.crawlers.length === 0
    ? [whoComes(report)]
    : [whoComes(report), whoBreaches(report), manners(report), identities(report), ...draftEffect(report)];
