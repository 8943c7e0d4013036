import { csvPieces } from '../../base/text/csv.ts';
import { count, listOf } from '../../base/text/phrases.ts';
import { typedSite } from '../../base/url/typed.ts';
import type { ReadingName } from '../../engine/robots/types.ts';
import { changesAsHtml } from '../../jobs/compare/change-report.ts';
import { changesAsRows } from '../../jobs/compare/change-rows.ts';
import { type Changes, findChanges } from '../../jobs/compare/changes.ts';
import { changesAsMarkdown } from '../../jobs/compare/markdown.ts';
import { governedBy } from '../../jobs/compare/own-urls.ts';
import { withWeights } from '../../jobs/compare/weights.ts';
import { plainText, summariseChanges } from '../../jobs/compare/wording.ts';
import { subsetOf } from '../../jobs/inputs/url-set.ts';
import { type Environment, EXIT } from '../environment.ts';
import { ROBOTS_SOURCE, refuseSharedStdin, snapshotFrom } from '../robots-source.ts';
import { addShared, crawlersNamed, type Subcommand } from '../subcommand.ts';
import { createStatus, painter, toJson } from '../terminal.ts';
import { loadUrls, type UrlOptions } from '../url-sources.ts';
import { changesAsText } from './changes-text.ts';

const DIFF_VERSION = 1;

interface DiffOptions extends UrlOptions {
  agent?: string[];
  reading?: ReadingName;
  weight?: string;
  json?: boolean;
  markdown?: boolean;
  html?: boolean;
  csv?: boolean;
}

function asJson(changes: Changes, urls: string[]): string {
  const { status, title } = summariseChanges(changes);
  const effects = changes.effects.map((effect) => ({
    ...effect,
    urls: effect.urls.map((index) => urls[index]),
  }));
  return `${toJson({ formatVersion: DIFF_VERSION, status, summary: plainText(title), ...changes, effects }, 2)}\n`;
}

async function diff(
  [old = '', now = '']: string[],
  options: DiffOptions,
  environment: Environment,
): Promise<number> {
  refuseSharedStdin(old, now, ...(options.urls ?? []));
  const chosen = await crawlersNamed(options.agent ?? [], environment);
  const [before, after] = [
    await snapshotFrom(old, options, environment),
    await snapshotFrom(now, options, environment),
  ];
  const list = await loadUrls(options, after.origin, environment);
  const { hosts, governs } = governedBy(
    [before, after],
    options.base && typedSite(options.base).origin,
    list.urls,
  );
  const set = subsetOf(list, governs);
  const { urls } = set;
  const otherHosts = list.urls.length - urls.length;
  if (otherHosts > 0)
    await createStatus(environment).say(
      `Left out ${count(otherHosts, 'URL')} of other hosts than ${listOf(hosts)}, such as ${list.urls.find((url) => !governs(url))}. --base names the site.`,
    );
  const reading = options.reading ?? null;
  const changes = withWeights(
    findChanges({ before, after, urls, chosen, onlyChosen: chosen.length > 0, reading }),
    set,
    { weightName: options.weight, otherHosts },
  );
  const files = {
    before: { name: before.url, snapshot: before },
    after: { name: after.url, snapshot: after },
  };
  const compared = { files, changes, set, reading, chosen };
  function print(): string {
    if (options.html) return changesAsHtml(compared, environment.network.clock.now());
    if (options.markdown) return changesAsMarkdown(changes, urls);
    return options.json ? asJson(changes, urls) : changesAsText(changes, urls, painter(environment));
  }
  for (const piece of options.csv ? csvPieces(changesAsRows(compared)) : [print()])
    await environment.stdout.write(piece);
  // A CSV has no place for what could not be read or proved.
  if (options.csv && !changes.complete)
    await createStatus(environment).say(
      `${plainText(summariseChanges(changes).title)}. ${summariseChanges(changes).detail}`,
    );
  await list.finish();
  return summariseChanges(changes).status === 'same' ? EXIT.passed : EXIT.failed;
}

export const diffCommand: Subcommand<DiffOptions> = {
  name: 'diff',
  summary: 'what does an edit change?',
  description: 'prove what an edit changes, for every URL and crawler (or only those of --agent)',
  define: (command) =>
    addShared(
      command,
      'agent',
      'reading',
      'urls',
      'column',
      'sheet',
      'weight',
      'base',
      'userAgent',
      'header',
      'json',
      'csv',
      'markdown',
      'html',
    )
      .argument('<old>', ROBOTS_SOURCE)
      .argument('<new>', 'the same'),
  exits: 'Exits 0 if no verdict changes, 1 if one does or it cannot tell, and 2 on misuse.',
  run: diff,
};
