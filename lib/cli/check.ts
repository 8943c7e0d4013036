import { distance } from 'fastest-levenshtein';
import { pMapIterable } from 'p-map';
import { CATALOGUE } from '../crawlers/catalogue.ts';
import { crawlerNamed } from '../crawlers/lookup.ts';
import { tokenIn } from '../crawlers/user-agent.ts';
import { readUrlList } from '../inputs/url-list.ts';
import { noticeFor } from '../report/file-report.ts';
import type { ReportInput } from '../report/input.ts';
import type { ReadingName } from '../robots/types.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';
import { judge } from '../snapshot/verdict.ts';
import { count, quote } from '../text/phrases.ts';
import { ADDRESS_PROBLEMS, readAddress, typedSite, typedUrl } from '../url/typed.ts';
import { csvFormat, jsonFormat, textFormat } from './check-formats.ts';
import { type Environment, EXIT, ownUserAgent } from './environment.ts';
import { chunksOf, LOCAL_ORIGIN, snapshotOfFile } from './files.ts';
import { liveSnapshots } from './live-snapshots.ts';
import { createStatus, painter } from './terminal.ts';

export interface CheckOptions {
  agent?: string[];
  reading?: ReadingName;
  robots?: string;
  urls?: string;
  base?: string;
  userAgent?: string;
  expect: 'allowed' | 'disallowed';
  json?: boolean;
  csv?: boolean;
}

// How far reading may run ahead of printing. It lets fetches overlap while memory stays flat.
const LOOK_AHEAD = 500;

function urlOfArgument(argument: string, base: string | null): string {
  if (readAddress(argument, base) === 'needs_site')
    throw new Error(`Cannot check ${quote(argument)}: ${ADDRESS_PROBLEMS.needs_site}. Give --base.`);
  return typedUrl(argument, base).href;
}

export async function check(
  given: string[],
  options: CheckOptions,
  environment: Environment,
): Promise<number> {
  const { reading = null, urls: list } = options;
  const status = createStatus(environment);
  const crawlers = [...new Set((options.agent ?? ['Googlebot']).map(tokenIn))].map(crawlerNamed);
  const base = options.base ? typedSite(options.base).origin : options.robots ? LOCAL_ORIGIN : null;
  const readsStdin = given.includes('-');
  const lists = [...new Set([...(list ? [list] : []), ...(readsStdin ? ['-'] : [])])];
  const named = given.filter((argument) => argument !== '-').map((argument) => urlOfArgument(argument, base));
  if (named.length + lists.length === 0) throw new Error('Name at least one URL, or a list with --urls.');
  if (options.robots === '-' && lists.includes('-'))
    throw new Error('Standard input can hold the URLs or the robots.txt, not both.');

  for (const { token } of crawlers.filter((crawler) => crawler.status === 'custom')) {
    const meant = CATALOGUE.find((known) => distance(known.token.toLowerCase(), token.toLowerCase()) <= 1);
    if (meant)
      await status.say(
        `${token} is not a known crawler, and is checked as written. Did you mean ${meant.token}?`,
      );
  }
  const local = options.robots === undefined ? null : await snapshotOfFile(options.robots, environment);
  const live = liveSnapshots(environment.network, {
    userAgent: options.userAgent ?? ownUserAgent(environment),
    onSecondTry: reading === 'cautious' ? status.say : undefined,
  });

  let badRows = 0;
  async function* urls(): AsyncGenerator<string> {
    yield* named;
    for (const path of lists) {
      for await (const batch of readUrlList(chunksOf(path, environment), base)) {
        if (batch.note) await status.say(`${path}: ${batch.note}`);
        for (const { place, text, problem, isHarmless } of batch.skipped) {
          if (!isHarmless) badRows++;
          await status.say(`${path}, ${place}: skipped ${quote(text)}: ${problem}.`);
        }
        yield* batch.urls;
      }
    }
  }
  async function inputFor(url: string): Promise<ReportInput> {
    const snapshot = local ?? (await live(new URL(url).origin));
    return { url, snapshot, crawlers, reading, now: environment.network.clock.now() };
  }

  const format = options.json ? jsonFormat : options.csv ? csvFormat : textFormat(painter(environment));
  const noticed = new Set<Snapshot>();
  let [checked, failed, shownAt] = [0, 0, 0];
  if (lists.length > 0) status.progress('Checking…');
  try {
    for await (const input of pMapIterable(urls(), inputFor, { concurrency: LOOK_AHEAD })) {
      const { snapshot, url, now } = input;
      if (crawlers.some((crawler) => judge(snapshot, url, crawler, reading).outcome !== options.expect))
        failed++;
      // CSV has no place for what was odd about a file, and it must not go unsaid.
      const notice = options.csv && !noticed.has(snapshot) && noticed.add(snapshot) && noticeFor(snapshot);
      if (notice) await status.say(`${snapshot.url}: ${notice.title}. ${notice.text}`);
      if (environment.stdout.isTerminal) status.clear();
      await environment.stdout.write((checked === 0 ? format.head : '') + format.entry(input, checked++));
      if (lists.length > 0 && (environment.stdout.isTerminal || now - shownAt >= 100)) {
        status.progress(`Checked ${count(checked, 'URL')}…`);
        shownAt = now;
      }
    }
  } finally {
    status.clear();
    if (checked > 0) await environment.stdout.write(format.foot);
  }

  if (checked === 0) throw new Error('The list holds no URL. Bare paths need --base.');
  if (checked > 1)
    await status.say(
      `${count(checked, 'URL')} checked; ${failed ? `${failed} not` : 'all'} ${options.expect}.`,
    );
  if (badRows > 0) throw new Error(`${count(badRows, 'row')} could not be checked.`);
  return failed > 0 ? EXIT.failed : EXIT.passed;
}
