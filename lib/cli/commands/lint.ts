import { Option } from 'commander';
import { isAtLeast, SEVERITIES, type Severity } from '../../findings/finding.ts';
import { reportOnFile } from '../../report/file-report.ts';
import { buildFindings } from '../../report/report.ts';
import { stateOf, wasNotRequested } from '../../snapshot/snapshot.ts';
import { count } from '../../text/phrases.ts';
import { type Environment, EXIT } from '../environment.ts';
import { ROBOTS_SOURCE, snapshotFrom } from '../robots-source.ts';
import type { Subcommand } from '../subcommand.ts';
import { addShared, repeatable } from '../subcommand.ts';
import { createStatus, findingAsText, painter, toJson } from '../terminal.ts';

const LINT_VERSION = 1;

interface LintOptions {
  failOn: Severity | 'never';
  ignore?: string[];
  userAgent?: string;
  json?: boolean;
}

async function lint(
  [source = '']: string[],
  { failOn, ignore = [], userAgent, json }: LintOptions,
  environment: Environment,
): Promise<number> {
  const snapshot = await snapshotFrom(source, { userAgent }, environment);
  const input = {
    url: `${snapshot.origin}/`,
    snapshot,
    crawlers: [],
    reading: null,
    now: environment.network.clock.now(),
  };
  const findings = buildFindings(input).filter(({ id }) => !ignore.includes(id));
  const robots = reportOnFile(snapshot);
  const wasRead = !wasNotRequested(stateOf(snapshot));

  if (json)
    await environment.stdout.write(`${toJson({ formatVersion: LINT_VERSION, robots, findings }, 2)}\n`);
  else if (wasRead) {
    const paint = painter(environment);
    const entries = findings.map((finding) => `${findingAsText(finding, snapshot.url, paint)}\n\n`);
    await environment.stdout.write(
      `${entries.join('')}${findings.length > 0 ? count(findings.length, 'finding') : 'No findings'}.\n`,
    );
  }
  if (!wasRead) await createStatus(environment).say(`${robots.notice?.title}. ${robots.notice?.text}`);
  const fails =
    !wasRead || (failOn !== 'never' && findings.some(({ severity }) => isAtLeast(severity, failOn)));
  return fails ? EXIT.failed : EXIT.passed;
}

export const lintCommand: Subcommand<LintOptions> = {
  name: 'lint',
  description: 'print the findings for a robots.txt',
  define: (command) =>
    addShared(command, 'userAgent', 'header', 'json')
      .argument('<robots>', ROBOTS_SOURCE)
      .addOption(
        new Option('--fail-on <severity>', 'the lowest severity that fails')
          .choices([...SEVERITIES, 'never'])
          .default('high'),
      )
      .option('--ignore <id>', 'leave out a finding; repeatable', repeatable),
  exits: 'Exits 1 if a finding is at or above --fail-on, 2 on misuse, and otherwise 0.',
  run: lint,
};
