// Everything here must keep working in every later release, so add to it with care.
export { CATALOGUE as crawlers } from './crawlers/catalogue.ts';
export { findCrawler } from './crawlers/lookup.ts';
export type { KnownCrawler } from './crawlers/types.ts';
export { evaluate } from './robots/evaluate.ts';
export { parse, type Robots } from './robots/parse.ts';
export type { Crawler, ReadingName, Verdict } from './robots/types.ts';
export { createRobotsCache, type RobotsCache, type RobotsCacheOptions } from './snapshot/robots-cache.ts';
