import { type Command, Option } from 'commander';
import type { Finding, Severity } from '../../answers/findings/finding.ts';
import { byConsequence, isAtLeast } from '../../answers/findings/finding.ts';
import { FINDING_NAMES } from '../../answers/findings/names.ts';
import { noticeFor } from '../../answers/report/file-report.ts';
import { describeNotice } from '../../answers/report/wording.ts';
import { count } from '../../base/text/phrases.ts';
import { findingsUnder, POLICY_DOUBT } from '../../jobs/policy/findings-under.ts';
import { POLICY_FILE, statesNothing } from '../../jobs/policy/policy.ts';
import { stateOf } from '../../net/snapshot/snapshot.ts';
import { wasNotRequested } from '../../net/snapshot/state.ts';
import { type Environment, EXIT } from '../environment.ts';
import { loadPolicy } from '../policy-file.ts';
import { ROBOTS_SOURCE, refuseSharedStdin, snapshotFrom } from '../robots-source.ts';
import { addShared, repeatable, SHARED, type Subcommand } from '../subcommand.ts';
import { createStatus } from '../terminal.ts';
import { fixFile } from './lint-fix.ts';
import { FORMATS, formatFindings } from './lint-formats.ts';

interface LintOptions {
  failOn: Severity | 'never';
  ignore?: string[];
  policy?: string;
  userAgent?: string;
  format?: (typeof FORMATS)[number];
  fix?: boolean;
  json?: boolean;
}

/** `lint` prints every finding. `test` is the same with a policy, and prints only what fails. */
async function lint(
  source: string,
  options: LintOptions,
  environment: Environment,
  onlyFailures: boolean,
): Promise<number> {
  const { failOn, ignore = [], format = options.json ? 'json' : 'text' } = options;
  refuseSharedStdin(source, options.policy);
  const policy = options.policy === undefined ? null : await loadPolicy(options.policy, environment);
  if (options.fix)
    await fixFile(
      source,
      (each) => findingsUnder(each, policy).findings.filter(({ id }) => !ignore.includes(id)),
      environment,
    );
  const snapshot = await snapshotFrom(source, options, environment);
  const { departures, findings: others } = findingsUnder(snapshot, policy);
  const fails = (finding: Finding): boolean =>
    'policyLine' in finding || (failOn !== 'never' && isAtLeast(finding.severity, failOn));
  const findings = [...departures, ...others.filter(({ id }) => !ignore.includes(id))]
    .filter((finding) => !onlyFailures || fails(finding))
    .sort(byConsequence);

  const { say } = createStatus(environment);
  for (const id of ignore.filter((each) => !Object.hasOwn(FINDING_NAMES, each)))
    await say(`--ignore ${id}: no finding has that id.`);
  const notice = wasNotRequested(stateOf(snapshot)) && noticeFor(snapshot);
  await environment.stdout.write(formatFindings(format, { snapshot, findings, fails }, environment));
  if (notice) await say(describeNotice(notice));
  else if (onlyFailures && policy) {
    for (const { title, effect, fix } of others.filter(({ id }) => id === POLICY_DOUBT))
      await say(`${title}. ${effect} ${fix}`);
    if (findings.length > 0) await say(`${count(findings.length, 'failure')}.`);
    else if (!statesNothing(policy)) await say('The file follows the policy.');
  } else if (format === 'text')
    await environment.stdout.write(
      `${findings.length > 0 ? count(findings.length, 'finding') : 'No findings'}.\n`,
    );
  return notice || findings.some(fails) ? EXIT.failed : EXIT.passed;
}

const define = (command: Command): Command =>
  addShared(command, 'policy', 'userAgent', 'header', 'json')
    .argument('<robots>', ROBOTS_SOURCE)
    .addOption(
      new Option('--format <name>', 'print for a terminal, a script, GitHub Actions or code scanning')
        .choices(FORMATS)
        .conflicts('json'),
    )
    .addOption(SHARED.failOn().default('high'))
    .option('--ignore <id>', 'leave out a finding; repeatable', repeatable);

export const lintCommand: Subcommand<LintOptions> = {
  name: 'lint',
  summary: 'what is wrong in a robots.txt?',
  description: 'print the findings for a robots.txt',
  define: (command) =>
    define(command).option('--fix', 'first make the fixes that are certain, and prove what they change'),
  exits: 'Exits 1 if a finding is at or above --fail-on, 2 on misuse, and otherwise 0.',
  run: ([source = ''], options, environment) => lint(source, options, environment, false),
};

export const testCommand: Subcommand<LintOptions> = {
  name: 'test',
  summary: 'does a robots.txt follow the policy?',
  description: `hold a robots.txt to a policy (${POLICY_FILE}, if no --policy is given), lint it, and print only failures`,
  define,
  exits:
    'Exits 1 on a departure from the policy or a finding at or above --fail-on, 2 on misuse, and otherwise 0.',
  run: ([source = ''], options, environment) =>
    lint(source, { policy: POLICY_FILE, ...options }, environment, true),
};
