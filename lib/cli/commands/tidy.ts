import { Option } from 'commander';
import { collect } from '../../base/text/chunks.ts';
import { decodeText, splitLines } from '../../base/text/encoding.ts';
import { count, quote } from '../../base/text/phrases.ts';
import { visible } from '../../base/text/visible.ts';
import { hasWebScheme } from '../../base/url/parse.ts';
import { unusedRules } from '../../engine/analysis/coverage.ts';
import { parse } from '../../engine/robots/parse.ts';
import { LARGEST_DRAFT } from '../../jobs/drafts/draft.ts';
import { LEFT_ALONE, tidy } from '../../jobs/drafts/tidy/tidy.ts';
import { LOCAL_ORIGIN } from '../../net/snapshot/snapshot.ts';
import { ruleText } from '../../net/snapshot/verdict-wording.ts';
import { type Environment, EXIT } from '../environment.ts';
import { chunksOf, replaceFile } from '../files.ts';
import { refuseSharedStdin } from '../robots-source.ts';
import { addShared, type Subcommand } from '../subcommand.ts';
import { createStatus } from '../terminal.ts';
import { loadUrls, type UrlOptions } from '../url-sources.ts';

interface TidyOptions extends UrlOptions {
  write?: boolean;
  check?: boolean;
}

async function run([path = '']: string[], options: TidyOptions, environment: Environment): Promise<number> {
  if (hasWebScheme(path)) throw new Error('tidy takes a file. Save the site’s robots.txt first.');
  if (options.write && path === '-') throw new Error('--write needs a file, not standard input.');
  refuseSharedStdin(path, ...(options.urls ?? []));
  const { stdout } = environment;
  const { say } = createStatus(environment);
  const input = await collect(chunksOf(path, environment), LARGEST_DRAFT);
  if (input.length > LARGEST_DRAFT)
    throw new Error(`${path} is over 4 MiB. Crawlers read only the first 500 KiB.`);
  const { urls, finish } = await loadUrls(options, LOCAL_ORIGIN, environment);
  const { output, edits, leftAlone } = tidy(input);

  if (options.write && edits.length > 0) await replaceFile(path, output);
  if (!options.write && !options.check)
    await stdout.write(stdout.isTerminal ? splitLines(decodeText(output)).map(visible).join('\n') : output);
  // The edits are the answer only where the file is not.
  const tell = options.check ? (line: string) => stdout.write(`${visible(line)}\n`) : say;
  for (const { lines, reason } of edits) await tell(`${path}:${lines[0]}: ${reason}`);
  const edited = new Set(edits.flatMap(({ lines }) => lines));
  const unused = urls.length > 0 ? unusedRules(parse(input), urls) : [];
  for (const rule of unused.filter(({ line }) => !edited.has(line)))
    await tell(`${path}:${rule.line}: ${quote(ruleText(rule))} matches none of your URLs. It is kept.`);
  if (leftAlone) await say(`${path} was left alone. ${LEFT_ALONE[leftAlone]}`);
  else
    await say(
      edits.length > 0
        ? `${count(edits.length, 'edit')}, proved to change no verdict, delay or signal.`
        : 'Nothing to remove or merge.',
    );
  await finish();
  return options.check && (leftAlone || edits.length > 0) ? EXIT.failed : EXIT.passed;
}

export const tidyCommand: Subcommand<TidyOptions> = {
  name: 'tidy',
  summary: 'remove the rules that add nothing',
  description:
    'print a robots.txt without the rules and groups that add nothing; with --urls, also name the rules that match none of them',
  define: (command) =>
    addShared(command, 'urls', 'column')
      .argument('<file>', 'a file, or - for standard input')
      .addOption(new Option('--write', 'replace the file, and print only the edits').conflicts('check'))
      .option('--check', 'change nothing, and print only the edits'),
  exits: 'Exits 1 if --check finds an edit or cannot tell, 2 on misuse, and otherwise 0.',
  run,
};
