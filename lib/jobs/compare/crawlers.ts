import { CATALOGUE } from '../../engine/crawlers/catalogue.ts';
import { crawlerNamed, customCrawler } from '../../engine/crawlers/lookup.ts';
import { UNNAMED_CRAWLER } from '../../engine/crawlers/purposes.ts';
import type { KnownCrawler } from '../../engine/crawlers/types.ts';
import type { Robots } from '../../engine/robots/parse.ts';
import { READINGS } from '../../engine/robots/readings.ts';
import { groupsOf } from '../../engine/robots/structure.ts';
import type { ReadingName } from '../../engine/robots/types.ts';

const MOST_NAMES = 2500;
// Looking up a name of several words may go through every User-agent line.
const MOST_LOOKUP_STEPS = 1_000_000;

/**
 * Every crawler that these files could treat differently: the catalogue, each other name in the
 * files, and one that stands for all the rest. `isAll` is false past the limit of names.
 */
export function crawlersToCompare(
  files: (Robots | null)[],
  chosen: readonly KnownCrawler[] = [],
  reading: ReadingName | null = null,
): { crawlers: KnownCrawler[]; isAll: boolean } {
  const byToken = new Map<string, KnownCrawler>();
  const add = (crawler: KnownCrawler): unknown =>
    byToken.has(crawler.token.toLowerCase()) || byToken.set(crawler.token.toLowerCase(), crawler);
  for (const crawler of [...chosen, ...CATALOGUE.filter(({ status }) => status !== 'retired')]) add(crawler);
  const agents = files.flatMap((robots) => (robots ? groupsOf(robots, READINGS.lenient).agents : []));
  const names = [
    ...new Set(agents.flatMap(({ value }) => /^[\w.-]+(?: [\w.-]+)*/.exec(value.slice(0, 200))?.[0] ?? [])),
  ];
  const isAll =
    names.length <= MOST_NAMES &&
    names.filter((name) => /[ .]/.test(name)).length * agents.length <= MOST_LOOKUP_STEPS;
  for (const name of isAll ? names : names.slice(0, 50)) add(crawlerNamed(name));
  // To Google's parser a name ends at a digit, so the group of TeaBot2 is TeaBot's.
  if (reading && READINGS[reading].naming === 'letters-only' && isAll)
    for (const name of names.flatMap((each) => /^[a-z_-]+/i.exec(each)?.[0] ?? [])) add(crawlerNamed(name));
  add(customCrawler({ token: UNNAMED_CRAWLER }));
  return { crawlers: [...byToken.values()], isAll };
}
