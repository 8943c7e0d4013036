import { Command, CommanderError } from 'commander';
import { messageOf } from '../base/text/phrases.ts';
import { visible } from '../base/text/visible.ts';
import { OWN_TOKEN } from '../engine/crawlers/lookup.ts';
import { auditCommand } from './commands/audit.ts';
import { checkCommand } from './commands/check.ts';
import { diffCommand } from './commands/diff.ts';
import { initCommand } from './commands/init.ts';
import { inspectCommand } from './commands/inspect.ts';
import { lintCommand, testCommand } from './commands/lint.ts';
import { logsCommand } from './commands/logs.ts';
import { sitesCommand } from './commands/sites.ts';
import { tidyCommand } from './commands/tidy.ts';
import { type Environment, EXIT } from './environment.ts';
import { withHeaders } from './login.ts';
import type { Subcommand } from './subcommand.ts';
import { createStatus } from './terminal.ts';

const SUBCOMMANDS: Subcommand[] = [
  checkCommand,
  inspectCommand,
  lintCommand,
  diffCommand,
  tidyCommand,
  initCommand,
  testCommand,
  sitesCommand,
  logsCommand,
  auditCommand,
];

/** Resolves to the exit code. An error is one line that names its cause. */
export async function run(args: string[], environment: Environment): Promise<number> {
  let exitCode: number = EXIT.passed;
  const program = new Command(OWN_TOKEN)
    .description(
      'Which crawlers may fetch and index a page, what an edit of robots.txt changes, and what crawlers really do.',
    )
    .version(environment.version)
    .exitOverride()
    .configureOutput({
      writeOut: environment.stdout.write,
      writeErr: environment.stderr.write,
      outputError: (text, write) => write(text.split('\n').map(visible).join('\n')),
    });

  for (const subcommand of SUBCOMMANDS) {
    const command = program
      .command(subcommand.name)
      .summary(subcommand.summary)
      .description(subcommand.description);
    subcommand.define(command);
    command
      .addHelpText('after', `\n${command.createHelp().boxWrap(subcommand.exits, 80)}`)
      .action(async () => {
        const options = command.opts();
        const named = [...command.args, options.base, options.urls, options.robots].flat();
        exitCode = await subcommand.run(
          command.args,
          options as never,
          options.header ? withHeaders(environment, options.header, named) : environment,
        );
      });
  }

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
