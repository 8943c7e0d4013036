import {
  AI_USES,
  type AiUse,
  communityCrawlersFor,
  crawlersFor,
  TRAINING_TOKEN,
} from '../../engine/crawlers/purposes.ts';
import type { KnownCrawler } from '../../engine/crawlers/types.ts';
import { type Directive, isRule } from '../../engine/robots/directives.ts';
import { parse, type Robots } from '../../engine/robots/parse.ts';
import { READINGS, readingFor } from '../../engine/robots/readings.ts';
import { crawlerRules, groupsOf, starRules } from '../../engine/robots/structure.ts';
import { preferenceLines, restatePreferences, type Stance, type Stances } from './ai-preferences.ts';
import { isShutOut, stateOfUse } from './ai-state.ts';

// The policy lives in one marked block. The site's own rules are never edited, only outweighed.
const BEGIN = '# BEGIN AI policy:';
const COMMUNITY_MARK = ' +community-names';
const END = '# END AI policy';

/** What the user has chosen. A use without a stance is left as the file says. */
export interface AiChoices {
  stances: Stances;
  /** Refusing a use also refuses the names that community lists give for it. */
  withCommunity: boolean;
}

interface Parts extends AiChoices {
  above: string[];
  below: string[];
}

function partsOf(text: string): Parts {
  const lines = text.split('\n');
  const end = lines.lastIndexOf(END);
  const begin = lines.slice(0, Math.max(end, 0)).findLastIndex((line) => line.startsWith(BEGIN));
  if (begin < 0) return { above: lines, below: [''], stances: {}, withCommunity: false };
  const stated = AI_USES.flatMap((use) => {
    const stance = new RegExp(` ${use}=(allow|refuse)`).exec(lines[begin] as string)?.[1];
    return stance ? [[use, stance]] : [];
  });
  return {
    above: lines.slice(0, begin),
    below: lines.slice(end + 1),
    stances: Object.fromEntries(stated),
    withCommunity: (lines[begin] as string).includes(COMMUNITY_MARK),
  };
}

export function choicesOf(text: string): AiChoices {
  const { stances, withCommunity } = partsOf(text);
  return { stances, withCommunity };
}

const asLine = ({ key, value }: Directive): string => `${key === 'allow' ? 'Allow' : 'Disallow'}: ${value}`;

const isSiteWide = ({ key, value }: Directive): boolean =>
  key === 'disallow' && /^(?:\/?\*+\$?|\/)$/.test(value);

/** The rules that a crawler needs on top of the site's own. None if it is treated that way already. */
function rulesFor(crawler: KnownCrawler, stance: Stance, site: Robots): string[] {
  const reading = readingFor(crawler);
  const [selection, star] = [crawlerRules(site, crawler), starRules(site, reading)];
  // Groups that name one crawler merge, so its present rules will stand beside the new ones.
  const own = selection?.applied.via === 'name' ? selection.directives : [];
  if (stance === 'refuse') {
    const allows = own.filter(({ key }) => key === 'allow');
    if (allows.length === 0 && own.some(isSiteWide)) return [];
    // One `*` more makes each the longer match.
    const outweighing = allows.flatMap(({ value }) => {
      const directory =
        reading.matching.indexPages && value.includes('/index.htm')
          ? [`${value.slice(0, value.lastIndexOf('/'))}/**`]
          : [];
      return [value.endsWith('$') ? `${value.slice(0, -1)}**` : `${value}*`, ...directory];
    });
    return ['/', ...outweighing].map((pattern) => `Disallow: ${pattern}`);
  }

  if (crawler !== TRAINING_TOKEN && !isShutOut(site, crawler)) return [];
  const opening = ['/', ...own.filter(isSiteWide).map(({ value }) => value)].map(
    (pattern) => `Allow: ${pattern}`,
  );
  if (crawler === TRAINING_TOKEN) return opening;
  // A named group replaces the one that applied, so that group's rules come along.
  const inherited = [star, own.length > 0 ? null : selection].flatMap((each) => each?.directives ?? []);
  const delay = selection?.delay ?? star?.delay;
  return [
    ...(delay ? [`Crawl-delay: ${delay.seconds}`] : []),
    ...opening,
    ...inherited.filter((rule) => !isSiteWide(rule)).map(asLine),
  ];
}

function groupsFor(
  use: AiUse,
  { stances, withCommunity }: AiChoices,
  site: Robots,
  preferences: string[],
): string[] {
  const stance = stances[use];
  if (!stance) return [];
  const crawlers = [
    ...crawlersFor(use),
    ...(use === 'ai-training' ? [TRAINING_TOKEN] : []),
    ...(withCommunity && stance === 'refuse' ? communityCrawlersFor(use) : []),
  ];
  const agentsByRules = new Map<string, string[]>();
  for (const crawler of crawlers) {
    const rules = [...new Set(rulesFor(crawler, stance, site))].join('\n');
    if (rules)
      agentsByRules.set(rules, [...(agentsByRules.get(rules) ?? []), `User-agent: ${crawler.token}`]);
  }
  // A crawler with a group of its own does not get the preferences under `*`.
  return [...agentsByRules].flatMap(([rules, agents]) => [
    '',
    ...agents,
    rules,
    ...(stance === 'allow' ? preferences : []),
  ]);
}

/** Whether, in any reading, the next User-agent line would join the group above it. */
function endsInOpenGroup(lines: string[]): boolean {
  const robots = parse(lines.join('\n'));
  return [READINGS.rfc9309, READINGS.google].some((reading) => {
    const { directives } = groupsOf(robots, reading);
    return directives.findLast((each) => isRule(each) || each.key === 'user-agent')?.key === 'user-agent';
  });
}

/** The file without the block. That ends in a `*` group, to which any rule below it belongs. */
const siteOf = ({ above, below }: Parts): Robots =>
  parse([...above, 'Disallow:', 'User-agent: *', 'Disallow:', ...below].join('\n'));

/** Writes the choices into text with `\n` line ends, in place of any earlier ones. Throws if crawlers would not read the result. */
export function writeChoices(text: string, choices: AiChoices): string {
  const parts = partsOf(text);
  const { above, below } = parts;
  const { stances, withCommunity } = choices;
  const site = siteOf(parts);
  const inEffect: Stances = Object.fromEntries(
    AI_USES.map((use) => [use, stances[use] ?? stateOfUse(site, use).stance]),
  );
  const preferences = preferenceLines(stances, inEffect);
  const restate = (lines: string[]): string[] =>
    lines.map((line) => restatePreferences(line, stances, inEffect));
  if (!Object.values(stances).some(Boolean) && below.join('').trim() === '') return restate(above).join('\n');

  // A group needs a rule to end it. For Yandex an empty one would open a site that `*` closes.
  const starRule = starRules(site)?.directives.find(isSiteWide);
  const block = [
    `${BEGIN} ${AI_USES.flatMap((each) => (stances[each] ? [`${each}=${stances[each]}`] : [])).join(' ')}${withCommunity ? COMMUNITY_MARK : ''}`,
    '# Robots Inspector rewrites the lines from here to END.',
    ...(endsInOpenGroup(above) ? ['Disallow: # ends the group above'] : []),
    ...AI_USES.flatMap((use) => groupsFor(use, choices, site, preferences)),
    '',
    'User-agent: *',
    ...preferences,
    starRule ? asLine(starRule) : 'Disallow:',
    END,
  ];
  const result = [
    ...(above.length === 1 && above[0] === '' ? [] : restate(above)),
    ...block,
    ...restate(below),
  ].join('\n');
  if (parse(result).source.truncated)
    throw new Error(
      'With the policy the file would pass 500 KiB, where crawlers stop reading. Shorten it first.',
    );
  return result;
}

/** The file as it is with every stance taken back. */
export const withoutChoices = (text: string): string =>
  writeChoices(text, { stances: {}, withCommunity: false });
