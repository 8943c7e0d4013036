import type { KnownCrawler } from '../crawlers/types.ts';
import { readingFor } from '../robots/readings.ts';
import { crawlerRules } from '../robots/structure.ts';
import type { ReadingName } from '../robots/types.ts';
import { robotsOf, type Snapshot } from './snapshot.ts';

/** Crawlers with one profile get the same outcomes from a file, so only one of them need be asked. */
export function profileOf(snapshot: Snapshot, crawler: KnownCrawler, forced: ReadingName | null): string {
  const reading = readingFor(crawler, forced);
  const robots = robotsOf(snapshot);
  const groups = robots && crawlerRules(robots, crawler, reading)?.groups.map(({ lastLine }) => lastLine);
  return JSON.stringify([reading.name, crawler.quirk, crawler.fetches || crawler.obeysStar, groups]);
}
