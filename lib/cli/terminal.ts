import picocolors from 'picocolors';
import { describeUnchecked, STATUS_LABELS } from '../answers/diagnosis/summary.ts';
import type { Cause, Diagnosis, DiagnosisStatus } from '../answers/diagnosis/types.ts';
import type { Finding, Severity } from '../answers/findings/finding.ts';
import { clip, formatNumber, listOf } from '../base/text/phrases.ts';
import { visible } from '../base/text/visible.ts';
import type { Outcome } from '../engine/robots/types.ts';
import type { Environment } from './environment.ts';

type Colour = 'red' | 'green' | 'yellow' | 'cyan' | 'dim' | 'bold';

/** Makes any text safe for a terminal, and colours it if that is wanted. */
export type Paint = (text: string, colour?: Colour) => string;

export function painter({ stdout, env }: Environment): Paint {
  const colours = picocolors.createColors(stdout.isTerminal && !env.NO_COLOR && env.TERM !== 'dumb');
  return (text, colour) => (colour ? colours[colour](visible(text)) : visible(text));
}

export const OUTCOME_COLOURS: Record<Outcome, Colour> = {
  allowed: 'green',
  disallowed: 'red',
  unconfirmed: 'yellow',
};

const SEVERITY_COLOURS: Record<Severity, Colour> = {
  critical: 'red',
  high: 'red',
  medium: 'yellow',
  low: 'cyan',
  info: 'dim',
};

export function findingAsText(
  { id, severity, title, effect, fix, lines }: Finding,
  file: string,
  paint: Paint,
): string {
  const [first, ...others] = lines;
  return [
    `${paint(first ? `${file}:${first}` : file, 'bold')}: ${paint(severity, SEVERITY_COLOURS[severity])}: ${paint(title)} ${paint(`[${id}]`, 'dim')}`,
    `  ${paint(effect)}`,
    `  Fix: ${paint(fix)}`,
    ...(others.length > 0 ? [paint(`  Also at line ${listOf(others, 12)}.`, 'dim')] : []),
  ].join('\n');
}

/** JSON.stringify leaves C1 controls and direction overrides as they are, and a terminal obeys them. */
export const toJson = (value: unknown, indent?: number): string =>
  JSON.stringify(value, null, indent).replace(
    /[\u007f-\u009f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/g,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

export interface Status {
  /** Shown only on a terminal, until the next call. */
  progress(text: string): void;
  clear(): void;
  say(text: string): Promise<void>;
  /** Tells of a wait: a log file needs that once, and a terminal each time. */
  onWait(message: string): void;
}

/** All of it goes to standard error, so that standard output holds only the answer. */
export function createStatus({ stderr }: Environment): Status {
  let [isShown, hasWaited] = [false, false];
  const clear = (): void => {
    if (isShown) stderr.write('\r\x1b[K');
    isShown = false;
  };
  const status: Status = {
    clear,
    onWait(message) {
      if (stderr.isTerminal) status.progress(`${message}…`);
      else if (!hasWaited) status.say(`${message}. Further waits are not shown.`);
      hasWaited = true;
    },
    progress(text) {
      clear();
      isShown = stderr.isTerminal;
      if (isShown) stderr.write(text);
    },
    say(text) {
      clear();
      return stderr.write(`${visible(text)}\n`);
    },
  };
  return status;
}

const EFFECT_COLOURS: Record<Cause['effect'], Colour> = {
  excluded: 'red',
  unconfirmed: 'yellow',
  at_risk: 'yellow',
  note: 'dim',
};

export const paintStatus = (status: DiagnosisStatus, paint: Paint): string =>
  paint(
    STATUS_LABELS[status].toLowerCase().padEnd(11),
    status === 'indexable' ? 'green' : EFFECT_COLOURS[status],
  );

/** The causes, then those of a redirect's target, then what was not checked. */
export function diagnosisAsLines(diagnosis: Diagnosis, paint: Paint): string[] {
  const { causes, target } = diagnosis;
  return [
    ...causes.flatMap(({ id, effect, title, text, evidence, fix }) => [
      `${paint(title, EFFECT_COLOURS[effect])} ${paint(`[${id}]`, 'dim')}`,
      ...[text, ...evidence.map((each) => clip(each, 400)), ...(fix ? [`Fix: ${fix}`] : [])].map(
        (line) => `  ${paint(line)}`,
      ),
    ]),
    ...(target && causes.some(({ id, effect }) => id === 'page_redirects' && effect !== 'note')
      ? [
          `${paintStatus(target.status, paint)}  the target, ${paint(target.url)}`,
          // A target gets no full check of its own, which needs no saying.
          ...diagnosisAsLines(
            { ...target, unchecked: target.unchecked.filter(({ step }) => step) },
            paint,
          ).map((line) => `  ${line}`),
        ]
      : []),
    ...describeUnchecked(diagnosis).map((reason) => paint(`Not checked: ${reason}`, 'dim')),
  ];
}

/** Lines with aligned columns. Numbers align to the right. */
export function textTable(
  titles: readonly string[],
  rows: readonly (readonly (string | number)[])[],
  paint: Paint,
): string[] {
  const texts = [titles, ...rows].map((cells) =>
    cells.map((cell) => (typeof cell === 'number' ? formatNumber(cell) : visible(clip(cell, 70)))),
  );
  const widths = titles.map((_, column) =>
    texts.reduce((most, cells) => Math.max(most, cells[column]?.length ?? 0), 0),
  );
  const pad = (text: string, column: number): string =>
    text[typeof rows[0]?.[column] === 'number' ? 'padStart' : 'padEnd'](widths[column] ?? 0);
  return texts.map((cells, index) =>
    paint(cells.map(pad).join('  ').trimEnd(), index === 0 ? 'dim' : undefined),
  );
}
