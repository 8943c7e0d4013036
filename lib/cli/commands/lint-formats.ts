import { existsSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import type { Finding, Severity } from '../../answers/findings/finding.ts';
import { FINDING_NAMES } from '../../answers/findings/names.ts';
import { reportOnFile } from '../../answers/report/file-report.ts';
import { groupBy } from '../../base/text/group-by.ts';
import { count } from '../../base/text/phrases.ts';
import { visible } from '../../base/text/visible.ts';
import { hasWebScheme } from '../../base/url/parse.ts';
import { OWN_TOKEN } from '../../engine/crawlers/lookup.ts';
import type { Snapshot } from '../../net/snapshot/snapshot.ts';
import type { Environment } from '../environment.ts';
import { findingAsText, painter, toJson } from '../terminal.ts';

export const FORMATS = ['text', 'json', 'github', 'sarif'] as const;

const LINT_VERSION = 1;
const MOST_LINES = 50;
/** GitHub shows no more of one kind for a step. */
const MOST_ANNOTATIONS = 10;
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

interface Result {
  finding: Finding;
  line: number;
  level: string;
  message: string;
}

/** One result for each line of each finding. One about the whole file stands on line 1. */
function resultsOf({ findings, fails }: Linted): Result[] {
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

/** The nearest folder above that holds `.git`. */
function repositoryOf(folder: string): string | null {
  if (existsSync(join(folder, '.git'))) return folder;
  return dirname(folder) === folder ? null : repositoryOf(dirname(folder));
}

/** Relative to its repository, as code hosts want it, or else to the working folder. */
const fileOf = ({ url }: Snapshot): string =>
  hasWebScheme(url) || url === '-'
    ? url
    : relative(repositoryOf(dirname(resolve(url))) ?? '.', url)
        .split(sep)
        .join('/');

function asGithub(linted: Linted): string {
  const data = (text: string): string => text.replace(/[%\r\n]/g, encodeURIComponent);
  const property = (text: string): string => data(text).replace(/[:,]/g, encodeURIComponent);
  const file = property(fileOf(linted.snapshot));
  // Each finding's first line goes before any repeat.
  const isRepeat = ({ finding, line }: Result): number => Number(line !== (finding.lines[0] ?? 1));
  const results = resultsOf(linted).sort((a, b) => isRepeat(a) - isRepeat(b));
  const lines = ['error', 'warning', 'note'].flatMap((level) => {
    const [all, command] = [
      results.filter((result) => result.level === level),
      level.replace('note', 'notice'),
    ];
    const shown = all.slice(0, all.length > MOST_ANNOTATIONS ? MOST_ANNOTATIONS - 1 : undefined);
    const rest = all.slice(shown.length);
    return [
      ...shown.map(
        ({ finding, line, message }) =>
          `::${command} file=${file},line=${line},title=${finding.id}::${data(message)}`,
      ),
      ...(rest.length > 0
        ? [
            `::${command} file=${file}::And ${count(rest.length, `more ${command}`)}, which this step’s log lists.`,
          ]
        : []),
      ...rest.map(({ finding, line }) => `Line ${line}: ${command}: ${finding.id}`),
    ];
  });
  return lines.map((line) => `${line}\n`).join('');
}

/** Brackets would start a link, and braces a placeholder. */
const asMessage = (text: string): string => text.replace(/[[\]]/g, '\\$&').replace(/[{}]/g, '$&$&');

function asSarif(linted: Linted, version: string): object {
  const file = fileOf(linted.snapshot);
  const uri = hasWebScheme(file)
    ? file.replace(/[[\]|^]/g, encodeURIComponent)
    : file.split('/').map(encodeURIComponent).join('/');
  const rules = [...groupBy(linted.findings, ({ id }) => id)].map(([id, [{ effect, fix }]]) => ({
    id,
    shortDescription: { text: FINDING_NAMES[id] ?? 'The file departs from the policy' },
    fullDescription: { text: asMessage(visible(effect)) },
    help: { text: asMessage(visible(fix)) },
  }));
  const results = resultsOf(linted).map(({ finding, line, level, message }) => ({
    ruleId: finding.id,
    level,
    message: { text: asMessage(message) },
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
