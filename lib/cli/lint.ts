import { isAtLeast, type Severity } from '../findings/finding.ts';
import { reportOnFile } from '../report/file-report.ts';
import { buildFindings } from '../report/report.ts';
import { fetchSnapshot, robotsUrl, type Snapshot, stateOf, wasNotRequested } from '../snapshot/snapshot.ts';
import { count } from '../text/phrases.ts';
import { typedUrl } from '../url/typed.ts';
import { type Environment, EXIT, ownUserAgent } from './environment.ts';
import { snapshotOfFile } from './files.ts';
import { createStatus, findingAsText, painter, toJson } from './terminal.ts';

const LINT_VERSION = 1;

export interface LintOptions {
  failOn: Severity | 'never';
  ignore?: string[];
  userAgent?: string;
  json?: boolean;
}

function snapshotOf(source: string, userAgent: string, environment: Environment): Promise<Snapshot> {
  if (!/^[a-z]+:\/\//i.test(source)) return snapshotOfFile(source, environment);
  const url = typedUrl(source);
  return fetchSnapshot(url.origin, environment.network, {
    userAgent,
    url: url.pathname.endsWith('.txt') ? url.href : robotsUrl(url.origin),
  });
}

export async function lint(
  source: string,
  { failOn, ignore = [], userAgent, json }: LintOptions,
  environment: Environment,
): Promise<number> {
  const snapshot = await snapshotOf(source, userAgent ?? ownUserAgent(environment), environment);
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
