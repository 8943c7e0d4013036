import { type AiUseReport, reportOnAi } from '../answers/report/ai-report.ts';
import { pathOf } from '../base/url/parse.ts';
import { parsed, type Robots } from '../engine/robots/parse.ts';
import { localSnapshot, NO_SITE, type Snapshot } from '../net/snapshot/snapshot.ts';

export const aiAnswersFrom = (snapshot: Snapshot, url: string | URL): AiUseReport[] =>
  reportOnAi({ url: snapshot.origin + pathOf(url), snapshot, crawlers: [], reading: null, now: Date.now() })
    .uses;

/** What a file says about AI training, AI search and user fetches of one URL, the home page unless given. */
export const aiAnswers = (robots: Robots, url: string | URL = '/'): AiUseReport[] =>
  aiAnswersFrom({ ...localSnapshot(NO_SITE, new Uint8Array(), Date.now()), parsed: parsed(robots) }, url);
