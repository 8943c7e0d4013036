import { relative, sep } from 'node:path';
import type { Finding, Severity } from '../../answers/findings/finding.ts';
import { FINDING_NAMES } from '../../answers/findings/names.ts';
import { reportOnFile } from '../../answers/report/file-report.ts';
import { visible } from '../../base/text/visible.ts';
import { hasWebScheme } from '../../base/url/parse.ts';
import { OWN_TOKEN } from '../../engine/crawlers/lookup.ts';
import type { Snapshot } from '../../net/snapshot/snapshot.ts';
import type { Environment } from '../environment.ts';
import { findingAsText, painter, toJson } from '../terminal.ts';

export const FORMATS = ['text', 'json', 'github', 'sarif'] as const;

const LINT_VERSION = 1;
const MOST_LINES = 50;
const LEVELS: Record<Severity, 'error' | 'warning' | 'note'> = {
  critical: 'error',
  high: 'error',
  medium: 'warning',
  low: 'note',
  info: 'note',
};

export interface Linted {
  snapshot: Snapshot;
  findings: Finding[];
  /** Whether a finding fails the run. */
  fails(finding: Finding): boolean;
}

/** One result for each line of each finding. One about the whole file stands on line 1. */
function resultsOf({
  findings,
  fails,
}: Linted): { finding: Finding; line: number; level: string; message: string }[] {
  return findings.flatMap((finding) =>
    (finding.lines.length > 0 ? finding.lines.slice(0, MOST_LINES) : [1]).map((line, index) => ({
      finding,
      line,
      level: fails(finding) ? 'error' : LEVELS[finding.severity].replace('error', 'warning'),
      message: visible(
        `${index === 0 ? `${finding.title}. ${finding.effect}` : `Like line ${finding.lines[0]}: ${finding.title}.`} Fix: ${finding.fix}`,
      ),
    })),
  );
}

/** Relative to the working folder, as code hosts want it. */
const fileOf = ({ url }: Snapshot): string =>
  hasWebScheme(url) ? url : relative('.', url).split(sep).join('/');

function asGithub(linted: Linted): string {
  const data = (text: string): string => text.replace(/[%\r\n]/g, encodeURIComponent);
  const property = (text: string): string => data(text).replace(/[:,]/g, encodeURIComponent);
  return resultsOf(linted)
    .map(
      ({ finding, line, level, message }) =>
        `::${level.replace('note', 'notice')} file=${property(fileOf(linted.snapshot))},line=${line},title=${finding.id}::${data(message)}\n`,
    )
    .join('');
}

function asSarif(linted: Linted, version: string): object {
  const file = fileOf(linted.snapshot);
  const uri = hasWebScheme(file) ? file : file.split('/').map(encodeURIComponent).join('/');
  const rules = [...new Set(linted.findings.map(({ id }) => id))].map((id) => ({
    id,
    shortDescription: { text: FINDING_NAMES[id] ?? 'The file departs from the policy' },
  }));
  const results = resultsOf(linted).map(({ finding, line, level, message }) => ({
    ruleId: finding.id,
    level,
    // Brackets would start a link, and braces a placeholder.
    message: { text: message.replace(/[[\]]/g, '\\$&').replace(/[{}]/g, '$&$&') },
    locations: [{ physicalLocation: { artifactLocation: { uri }, region: { startLine: line } } }],
  }));
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [{ tool: { driver: { name: OWN_TOKEN, version, rules } }, results }],
  };
}

export function formatFindings(
  format: (typeof FORMATS)[number],
  linted: Linted,
  environment: Environment,
): string {
  const { snapshot, findings } = linted;
  if (format === 'github') return asGithub(linted);
  if (format === 'sarif') return `${toJson(asSarif(linted, environment.version), 2)}\n`;
  if (format === 'json')
    return `${toJson({ formatVersion: LINT_VERSION, robots: reportOnFile(snapshot), findings }, 2)}\n`;
  return findings
    .map((finding) => `${findingAsText(finding, snapshot.url, painter(environment))}\n\n`)
    .join('');
}
