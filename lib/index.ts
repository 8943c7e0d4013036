// Everything here must keep working in every later release, so add to it with care.

export { type Change, type Comparison, compare } from './analysis/compare.ts';
export { CATALOGUE as crawlers } from './crawlers/catalogue.ts';
export { findCrawler } from './crawlers/lookup.ts';
export type { KnownCrawler } from './crawlers/types.ts';
export { lint } from './findings/find.ts';
export type { Finding } from './findings/finding.ts';
export { aiAnswers } from './library/ai-answers.ts';
export { createRobotsCache, type RobotsCache, type RobotsCacheOptions } from './library/robots-cache.ts';
export type { AiUseReport } from './report/ai-report.ts';
export { evaluate } from './robots/evaluate.ts';
export { parse, type Robots } from './robots/parse.ts';
export { sitemapsOf as sitemaps } from './robots/structure.ts';
export type { Crawler, ReadingName, Verdict } from './robots/types.ts';
export { type Tidied, type TidyEdit, tidy } from './tidy/tidy.ts';
