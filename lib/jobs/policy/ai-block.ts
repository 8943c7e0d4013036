import {
  AI_USES,
  type AiUse,
  communityCrawlersFor,
  crawlersFor,
  TRAINING_TOKEN,
} from '../../engine/crawlers/purposes.ts';
import { isRule } from '../../engine/robots/directives.ts';
import { parse, type Robots } from '../../engine/robots/parse.ts';
import { READINGS } from '../../engine/robots/readings.ts';
import { groupsOf, starRules } from '../../engine/robots/structure.ts';
import { type AiChoices, type Demand, treatmentOf } from './ai-choices.ts';
import { preferenceLines, restatePreferences, type Stances } from './ai-preferences.ts';
import { asLine, isSiteWide, rulesFor } from './ai-rules.ts';
import { stateOfUse } from './ai-state.ts';

// The policy lives in one marked block, whose comments hold the choices.
const BEGIN = '# BEGIN AI policy:';
const COMMUNITY_MARK = ' +community-names';
const END = '# END AI policy';

function partsOf(text: string): Record<'above' | 'block' | 'below', string[]> {
  const lines = text.split('\n');
  const end = lines.lastIndexOf(END);
  const begin = lines.slice(0, Math.max(end, 0)).findLastIndex((line) => line.startsWith(BEGIN));
  return begin < 0
    ? { above: lines, block: [], below: [''] }
    : { above: lines.slice(0, begin), block: lines.slice(begin, end + 1), below: lines.slice(end + 1) };
}

/** The marked lines. Empty if there are none. */
export const blockOf = (text: string): string => partsOf(text).block.join('\n');

export function choicesOf(text: string): AiChoices {
  const [first = '', ...rest] = partsOf(text).block;
  const matching = (pattern: RegExp): string[][] =>
    rest.flatMap((line) => [pattern.exec(line)?.slice(1)].filter((parts) => parts !== undefined));
  const excepted = matching(/^# Except from (\S+): (.+)/).map(([use, list = '']) => [use, list.split(', ')]);
  const demands = matching(/^# For (\S+): (allow|refuse) (\/\S*)/).map(
    ([token, stance, pattern]) => ({ token, stance, pattern }) as Demand,
  );
  return {
    stances: Object.fromEntries(
      AI_USES.flatMap((use) => {
        const stance = new RegExp(` ${use}=(allow|refuse)`).exec(first)?.[1];
        return stance ? [[use, stance]] : [];
      }),
    ),
    ...(excepted.length > 0 && { exceptions: Object.fromEntries(excepted) }),
    ...(demands.length > 0 && { demands }),
    withCommunity: first.includes(COMMUNITY_MARK),
  };
}

const choiceLines = ({ stances, exceptions, demands = [], withCommunity }: AiChoices): string[] => [
  `${BEGIN} ${AI_USES.flatMap((use) => (stances[use] ? [`${use}=${stances[use]}`] : [])).join(' ')}${withCommunity ? COMMUNITY_MARK : ''}`,
  '# Robots Inspector rewrites the lines from here to END.',
  ...AI_USES.flatMap((use) =>
    stances[use] && exceptions?.[use]?.length ? `# Except from ${use}: ${exceptions[use].join(', ')}` : [],
  ),
  ...demands.map(({ token, stance, pattern }) => `# For ${token}: ${stance} ${pattern}`),
];

function groupsFor(use: AiUse, choices: AiChoices, site: Robots, preferences: string[]): string[] {
  const stance = choices.stances[use];
  // The shared token would contradict a product's exception.
  const hasToken =
    use === 'ai-training' &&
    crawlersFor(use).every((crawler) => treatmentOf(crawler, use, choices).stance === stance);
  const crawlers = [
    ...crawlersFor(use),
    ...(hasToken ? [TRAINING_TOKEN] : []),
    ...(choices.withCommunity && stance === 'refuse' ? communityCrawlersFor(use) : []),
  ];
  const agentsByRules = new Map<string, string[]>();
  for (const crawler of crawlers) {
    const treatment = treatmentOf(crawler, use, choices);
    const rules = [...new Set(rulesFor(crawler, treatment, site))];
    // A crawler with a group of its own does not get the preferences under `*`.
    const isClosed = treatment.stance === 'refuse' && treatment.paths.length === 0;
    const lines = [...rules, ...(isClosed ? [] : preferences)].join('\n');
    if (rules.length > 0)
      agentsByRules.set(lines, [...(agentsByRules.get(lines) ?? []), `User-agent: ${crawler.token}`]);
  }
  return [...agentsByRules].flatMap(([lines, agents]) => ['', ...agents, lines]);
}

/** Whether all its crawlers get the use's stance on every path, so that a site-wide signal can state it. */
const isUniform = (use: AiUse, choices: AiChoices): boolean =>
  crawlersFor(use)
    .map((crawler) => treatmentOf(crawler, use, choices))
    .every(
      ({ stance, paths }) => stance === choices.stances[use] && paths.every((each) => each.stance === stance),
    );

export const hasChoices = ({ stances, demands = [] }: AiChoices): boolean =>
  Object.values(stances).some(Boolean) || demands.length > 0;

/** Whether, in any reading, the next User-agent line would join the group above it. */
function endsInOpenGroup(lines: string[]): boolean {
  const robots = parse(lines.join('\n'));
  return [READINGS.rfc9309, READINGS.google].some((reading) => {
    const { directives } = groupsOf(robots, reading);
    return directives.findLast((each) => isRule(each) || each.key === 'user-agent')?.key === 'user-agent';
  });
}

/** The file without the block. That ends in a `*` group, to which any rule below it belongs. */
const siteOf = (above: string[], below: string[]): Robots =>
  parse([...above, 'Disallow:', 'User-agent: *', 'Disallow:', ...below].join('\n'));

/** Writes the choices into text with `\n` line ends, in place of any earlier ones. Throws if crawlers would not read the result. */
export function writeChoices(text: string, choices: AiChoices): string {
  const [{ above, below }, { stances }] = [partsOf(text), choices];
  const site = siteOf(above, below);
  const inEffect: Stances = Object.fromEntries(
    AI_USES.map((use) => [
      use,
      isUniform(use, choices) ? (stances[use] ?? stateOfUse(site, use).stance) : undefined,
    ]),
  );
  const preferences = preferenceLines(stances, inEffect);
  const restate = (lines: string[]): string[] =>
    lines.map((line) => restatePreferences(line, stances, inEffect));
  if (!hasChoices(choices) && below.join('').trim() === '') return restate(above).join('\n');

  // A group needs a rule to end it. For Yandex an empty one would open a site that `*` closes.
  const starRule = starRules(site)?.directives.find(isSiteWide);
  const block = [
    ...choiceLines(choices),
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
export const withoutChoices = (text: string): string => writeChoices(text, { stances: {} });
