import { Option } from 'commander';
import { pMapIterable } from 'p-map';
import { noticeFor } from '../../answers/report/file-report.ts';
import type { ReportInput } from '../../answers/report/input.ts';
import { describeNotice } from '../../answers/report/wording.ts';
import { count } from '../../base/text/phrases.ts';
import type { ReadingName } from '../../engine/robots/types.ts';
import { LOCAL_ORIGIN, type Snapshot } from '../../net/snapshot/snapshot.ts';
import { judge } from '../../net/snapshot/verdict.ts';
import { type Environment, EXIT, ownUserAgent } from '../environment.ts';
import { liveSnapshots } from '../live-snapshots.ts';
import { snapshotFrom } from '../robots-source.ts';
import { addShared, crawlersNamed, type Subcommand } from '../subcommand.ts';
import { createStatus, painter } from '../terminal.ts';
import { type UrlOptions, urlSources, withListsApart } from '../url-sources.ts';
import { csvFormat, jsonFormat, textFormat } from './check-formats.ts';

interface CheckOptions extends UrlOptions {
  agent?: string[];
  reading?: ReadingName;
  robots?: string;

  expect: 'allowed' | 'disallowed';
  failures?: boolean;
  json?: boolean;
  csv?: boolean;
}

// How far reading may run ahead of printing. It lets fetches overlap while memory stays flat.
const LOOK_AHEAD = 500;

async function check(typed: string[], flags: CheckOptions, environment: Environment): Promise<number> {
  const [given, options] = withListsApart(typed, flags);
  const { reading = null } = options;
  const status = createStatus(environment);
  const crawlers = await crawlersNamed(options.agent ?? ['Googlebot'], environment);
  const sources = urlSources(given, options, options.robots ? LOCAL_ORIGIN : null, environment, status);
  if (given.length === 0 && !sources.hasList)
    throw new Error('Name at least one URL, or a list with --urls.');
  if (options.robots === '-' && sources.readsStdin)
    throw new Error('Standard input can hold the URLs or the robots.txt, not both.');

  const local =
    options.robots === undefined ? null : await snapshotFrom(options.robots, options, environment);
  const live = liveSnapshots(environment.network, {
    userAgent: options.userAgent ?? ownUserAgent(environment),
    onSecondTry: reading === 'cautious' ? status.say : undefined,
  });

  async function inputFor(url: string): Promise<ReportInput> {
    const snapshot = local ?? (await live(new URL(url).origin));
    return { url, snapshot, crawlers, reading, now: environment.network.clock.now() };
  }

  const format = options.json ? jsonFormat : options.csv ? csvFormat : textFormat(painter(environment));
  const noticed = new WeakSet<Snapshot>();
  let [checked, printed, failed, shownAt] = [0, 0, 0, 0];
  if (sources.hasList) status.progress('Checking…');
  try {
    for await (const input of pMapIterable(sources.urls, inputFor, { concurrency: LOOK_AHEAD })) {
      const { snapshot, url, now } = input;
      const failing = crawlers.filter(
        (crawler) => judge(snapshot, url, crawler, reading).outcome !== options.expect,
      );
      if (failing.length > 0) failed++;
      // CSV has no place for what was odd about a file, and it must not go unsaid.
      const notice = options.csv && !noticed.has(snapshot) && noticed.add(snapshot) && noticeFor(snapshot);
      if (notice) await status.say(`${snapshot.url}: ${describeNotice(notice)}`);
      if (environment.stdout.isTerminal) status.clear();
      if (checked++ === 0) await environment.stdout.write(format.head);
      const shown = options.failures ? failing : crawlers;
      if (shown.length > 0)
        await environment.stdout.write(format.entry({ ...input, crawlers: shown }, printed++));
      if (sources.hasList && (environment.stdout.isTerminal || now - shownAt >= 100)) {
        status.progress(`Checked ${count(checked, 'URL')}…`);
        shownAt = now;
      }
    }
  } finally {
    status.clear();
    if (checked > 0) await environment.stdout.write(format.foot);
  }

  if (checked > 1)
    await status.say(
      `${count(checked, 'URL')} checked; ${failed ? `${failed} not` : 'all'} ${options.expect}.`,
    );
  await sources.finish();
  return failed > 0 ? EXIT.failed : EXIT.passed;
}

export const checkCommand: Subcommand<CheckOptions> = {
  name: 'check',
  summary: 'may these crawlers fetch these URLs?',
  description: 'print the verdict for each URL and crawler (Googlebot, if no --agent is given)',
  define: (command) =>
    addShared(
      command,
      'agent',
      'reading',
      'urls',
      'column',
      'sheet',
      'base',
      'userAgent',
      'header',
      'json',
      'csv',
    )
      .argument('[url...]', 'URLs to check, or - to read them from standard input')
      .option('--failures', 'print only the verdicts that are not the expected one')
      .option('--robots <file|url>', 'use this robots.txt in place of each site’s live one')
      .addOption(
        new Option('--expect <outcome>', 'the outcome that passes')
          .choices(['allowed', 'disallowed'])
          .default('allowed'),
      ),
  exits: 'Exits 0 if every verdict is the expected one, 1 if not, and 2 on misuse.',
  run: check,
};
