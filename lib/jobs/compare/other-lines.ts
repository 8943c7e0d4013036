import { SIGNAL_KEYS, signalLinesFor } from '../../answers/signals/ai/signal-lines.ts';
import { clip } from '../../base/text/phrases.ts';
import { isAiUse, UNNAMED_CRAWLER } from '../../engine/crawlers/purposes.ts';
import type { KnownCrawler } from '../../engine/crawlers/types.ts';
import { spellKey } from '../../engine/robots/directives.ts';
import type { Robots } from '../../engine/robots/parse.ts';
import { sitemapsOf } from '../../engine/robots/structure.ts';
import type { ReadingName } from '../../engine/robots/types.ts';
import { robotsOf, type Snapshot } from '../../net/snapshot/snapshot.ts';
import { judge, judgeSite } from '../../net/snapshot/verdict.ts';

/** A value other than a verdict that differs for some crawlers. */
export interface SettingChange<Value> {
  tokens: string[];
  before: Value;
  after: Value;
}

export interface OtherChanges {
  delays: SettingChange<number | null>[];
  /** The Content-Signal, Content-Usage and License lines that apply. */
  signals: SettingChange<string[]>[];
  sitemaps: { added: string[]; removed: string[] };
}

function differences<Value>(
  crawlers: readonly KnownCrawler[],
  valuesFor: (crawler: KnownCrawler) => Value[],
): SettingChange<Value>[] {
  const found = new Map<string, SettingChange<Value>>();
  for (const crawler of crawlers) {
    const [before, after] = valuesFor(crawler) as [Value, Value];
    const [was, is] = [JSON.stringify(before), JSON.stringify(after)];
    if (was === is) continue;
    const change = found.get(`${was} ${is}`) ?? { tokens: [], before, after };
    found.set(`${was} ${is}`, change);
    change.tokens.push(crawler.token || '*');
  }
  return [...found.values()];
}

const MOST_SIGNAL_LINES = 50;

function signalsFor(robots: Robots | null, crawler: KnownCrawler): string[] {
  const lines = SIGNAL_KEYS.flatMap((key) =>
    robots ? signalLinesFor(robots, crawler, key).slice(0, MOST_SIGNAL_LINES) : [],
  );
  return [...new Set(lines.map(({ key, value }) => `${spellKey(key)}: ${clip(value, 300)}`))].sort();
}

export function otherChanges(
  files: [Snapshot, Snapshot],
  crawlers: readonly KnownCrawler[],
  reading: ReadingName | null,
): OtherChanges {
  const robots = files.map(robotsOf);
  const [old, now] = robots.map((file) => new Set(sitemapsOf(file))) as [Set<string>, Set<string>];
  // A crawler that may fetch nothing has no use for a delay or a signal.
  const ifAdmitted = <Value>(changes: SettingChange<Value>[]): SettingChange<Value>[] =>
    changes
      .map((change) => ({
        ...change,
        tokens: change.tokens.filter(
          (token) => judgeSite(files[1], byToken.get(token) as KnownCrawler, reading) !== 'closed',
        ),
      }))
      .filter(({ tokens }) => tokens.length > 0);
  const byToken = new Map(crawlers.map((crawler) => [crawler.token || '*', crawler]));
  const hasSignals = robots.some((file) => file?.directives.some(({ key }) => SIGNAL_KEYS.includes(key)));
  const readers = crawlers.filter(
    (crawler) => crawler.token === UNNAMED_CRAWLER || crawler.purposes.some(isAiUse),
  );
  return {
    delays: ifAdmitted(
      differences(
        crawlers.filter(({ fetches }) => fetches),
        (crawler) => files.map((file) => judge(file, '/', crawler, reading).crawlDelay),
      ),
    ),
    signals: hasSignals
      ? ifAdmitted(differences(readers, (crawler) => robots.map((file) => signalsFor(file, crawler))))
      : [],
    sitemaps: {
      added: [...now].filter((url) => !old.has(url)),
      removed: [...old].filter((url) => !now.has(url)),
    },
  };
}
