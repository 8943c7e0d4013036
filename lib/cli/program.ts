import { Command, CommanderError, InvalidArgumentError, Option } from 'commander';
import { STRICTNESS } from '../audit/findings.ts';
import { OWN_TOKEN } from '../crawlers/lookup.ts';
import { isSendable } from '../crawlers/user-agent.ts';
import { SEVERITIES } from '../findings/finding.ts';
import { WHOLE_LINES } from '../inputs/layout.ts';
import { READING_NAMES } from '../robots/readings.ts';
import { messageOf } from '../text/phrases.ts';
import { visible } from '../text/visible.ts';
import { audit } from './audit.ts';
import { check } from './check.ts';
import { type Environment, EXIT } from './environment.ts';
import { lint } from './lint.ts';
import { createStatus } from './terminal.ts';

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

const upTo =
  (most: number) =>
  (value: string): number => {
    if (/^\d+$/.test(value) && Number(value) >= 1 && Number(value) <= most) return Number(value);
    throw new InvalidArgumentError(`Give a whole number from 1 to ${most}.`);
  };

function headerText(value: string): string {
  if (isSendable(value)) return value;
  throw new InvalidArgumentError('Give 1 to 1000 printable ASCII characters.');
}

/** Resolves to the exit code. An error is one line that names its cause. */
export async function run(args: string[], environment: Environment): Promise<number> {
  let exitCode: number = EXIT.passed;
  const userAgent = new Option('--user-agent <text>', 'the User-Agent header to send').argParser(headerText);
  const program = new Command(OWN_TOKEN)
    .description('Which crawlers may fetch a URL, and by which line of robots.txt.')
    .version(environment.version)
    .exitOverride()
    .configureOutput({
      writeOut: environment.stdout.write,
      writeErr: environment.stderr.write,
      outputError: (text, write) => write(text.split('\n').map(visible).join('\n')),
    });

  program
    .command('check')
    .description('print the verdict for each URL and crawler')
    .argument('[url...]', 'URLs to check, or - to read them from standard input')
    .option('--agent <crawler>', 'a crawler’s name or User-Agent; repeatable (default: Googlebot)', collect)
    .addOption(new Option('--reading <name>', 'judge every crawler by one reading').choices(READING_NAMES))
    .option('--robots <file>', 'use this file in place of the live robots.txt')
    .option('--urls <file|url>', 'read URLs from a list, table, workbook or sitemap, or - for standard input')
    .option(
      '--column <name>',
      `the table’s URL column, by header or number, or "${WHOLE_LINES}" for one URL a line`,
    )
    .option('--base <url>', 'the site that bare paths belong to')
    .addOption(userAgent)
    .addOption(
      new Option('--expect <outcome>', 'the outcome that passes')
        .choices(['allowed', 'disallowed'])
        .default('allowed'),
    )
    .addOption(new Option('--json', 'print the full reports as JSON').conflicts('csv'))
    .option('--csv', 'print a CSV row for each URL and crawler')
    .addHelpText('after', '\nExits 0 if every verdict is the expected one, 1 if not, and 2 on misuse.')
    .action(async (urls, options) => {
      exitCode = await check(urls, options, environment);
    });

  program
    .command('lint')
    .description('print the findings for a robots.txt')
    .argument('<file|url>', 'a file, - for standard input, or a URL that starts with http(s)://')
    .addOption(
      new Option('--fail-on <severity>', 'the lowest severity that fails')
        .choices([...SEVERITIES, 'never'])
        .default('high'),
    )
    .option('--ignore <id>', 'leave out a finding; repeatable', collect)
    .addOption(userAgent)
    .option('--json', 'print JSON')
    .addHelpText('after', '\nExits 1 if a finding is at or above --fail-on, 2 on misuse, and otherwise 0.')
    .action(async (source, options) => {
      exitCode = await lint(source, options, environment);
    });

  program
    .command('audit')
    .description('check that a site is safe to fetch, then report on it')
    .argument('<target>', 'a domain or URL')
    .option('--allow-private', 'allow private addresses, names and ports, for your own staging site')
    .option('--max-pages <count>', 'the most pages and sitemaps to fetch', upTo(1000), 20)
    .option('--max-seconds <count>', 'the most time to take', upTo(3600), 150)
    .addOption(
      new Option('--strictness <level>', 'how strict the Crawl-delay and redirect checks are')
        .choices(Object.keys(STRICTNESS))
        .default('balanced'),
    )
    .option('--workspace <dir>', 'also write the record to <dir>/01-url-validation.json')
    .option('--json', 'print the record as JSON')
    .addHelpText(
      'after',
      '\nExits 0 if cleared, 1 if refused or unreachable, and 2 on misuse or an internal error.',
    )
    .action(async (target, options) => {
      exitCode = await audit(target, options, environment);
    });

  try {
    await program.parseAsync(args, { from: 'user' });
    return exitCode;
  } catch (error) {
    // Commander has printed its own message, or the help that was asked for.
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.passed : EXIT.misuse;
    await createStatus(environment).say(`error: ${messageOf(error)}`);
    return EXIT.misuse;
  }
}
