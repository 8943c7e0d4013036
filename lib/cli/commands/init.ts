import { isAtLeast } from '../../answers/findings/finding.ts';
import { noticeFor } from '../../answers/report/file-report.ts';
import { describeNotice } from '../../answers/report/wording.ts';
import { findingsUnder } from '../../jobs/policy/findings-under.ts';
import { firstPolicy } from '../../jobs/policy/first-policy.ts';
import { POLICY_FILE } from '../../jobs/policy/policy.ts';
import { readPolicy } from '../../jobs/policy/read-policy.ts';
import { describeProblem } from '../../net/fetch/failure-wording.ts';
import { wasFileRead } from '../../net/snapshot/snapshot.ts';
import { type Environment, EXIT } from '../environment.ts';
import { createFile } from '../files.ts';
import { ROBOTS_SOURCE, snapshotFrom } from '../robots-source.ts';
import { addShared, type Subcommand } from '../subcommand.ts';
import { createStatus } from '../terminal.ts';

interface InitOptions {
  write?: boolean;
  policy?: string;
  userAgent?: string;
}

async function init(
  [source = '']: string[],
  options: InitOptions,
  environment: Environment,
): Promise<number> {
  const snapshot = await snapshotFrom(source, options, environment);
  const { say } = createStatus(environment);
  if (!wasFileRead(snapshot)) {
    await say(`robots.txt was not read: ${describeProblem(snapshot)}.`);
    return EXIT.failed;
  }
  const notice = noticeFor(snapshot);
  if (notice) await say(describeNotice(notice));
  const text = firstPolicy(snapshot);
  const path = options.policy ?? (options.write ? POLICY_FILE : null);
  if (path === null) await environment.stdout.write(text);
  else {
    await createFile(path, text);
    await say(`Wrote ${path}.`);
  }
  const { departures, findings } = findingsUnder(snapshot, readPolicy(text));
  const mistakes = [...findings.filter(({ severity }) => isAtLeast(severity, 'high')), ...departures];
  if (mistakes[0]) await say(`The test command will fail until this is fixed: ${mistakes[0].title}.`);
  return EXIT.passed;
}

export const initCommand: Subcommand<InitOptions> = {
  name: 'init',
  summary: 'write a first policy',
  description: 'print a first policy that says what a robots.txt does today',
  define: (command) =>
    addShared(command, 'policy', 'userAgent', 'header')
      .argument('<robots>', ROBOTS_SOURCE)
      .option(
        '--write',
        `save it as a new policy file: ${POLICY_FILE}, or that of --policy, which implies this`,
      ),
  exits: 'Exits 1 if the file could not be read, 2 on misuse, and otherwise 0.',
  run: init,
};
