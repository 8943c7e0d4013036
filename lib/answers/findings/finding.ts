/** Findings are shown while the user types, so a check gets a small share of the analysis's usual budget. */
export const FINDING_STEPS = 10_000_000;

/** Most serious first. */
export const SEVERITIES = ['critical', 'high', 'medium', 'low', 'info'] as const;

export type Severity = (typeof SEVERITIES)[number];

/** Replaces a whole line with any number of lines, perhaps none. */
export interface LineEdit {
  line: number;
  lines: string[];
}

export interface Finding {
  /** Stable: scripts and mutes rely on it. */
  id: string;
  severity: Severity;
  title: string;
  /** What it does to this site. */
  effect: string;
  fix: string;
  /** In robots.txt, in order. Repeats of one kind fold into one finding. */
  lines: number[];
  /** Given only where the fix is certain. */
  edits: LineEdit[];
  /** The search crawlers to which this mistake closes the whole site, if there are any. */
  shutsOut?: string[];
}

export type Problem = Pick<Finding, 'title' | 'effect' | 'fix'> &
  Partial<Pick<Finding, 'severity' | 'lines' | 'edits'>> & {
    /** What its author probably meant, where that is too uncertain to be offered as `edits`. */
    intended?: LineEdit[];
  };

export interface Check<Subject> {
  id: string;
  /** The usual one; a problem may state another. */
  severity: Severity;
  run(subject: Subject): Problem | null;
}

export function runChecks<Subject>(
  checks: readonly Check<Subject>[],
  subject: Subject,
  review = (problem: Problem): Problem & Pick<Finding, 'shutsOut'> => problem,
): Finding[] {
  return checks.flatMap(({ id, severity, run }) => {
    const found = run(subject);
    if (!found) return [];
    const problem = review(found);
    const { title, effect, fix, lines = [], edits = [], shutsOut } = problem;
    return [
      {
        id,
        severity: problem.severity ?? severity,
        title,
        effect,
        fix,
        lines: [...new Set(lines)].sort((a, b) => a - b),
        edits,
        ...(shutsOut && { shutsOut }),
      },
    ];
  });
}

export const isAtLeast = (severity: Severity, threshold: Severity): boolean =>
  SEVERITIES.indexOf(severity) <= SEVERITIES.indexOf(threshold);

/** A search engine shut out by accident comes first, and the rest by severity. */
export const byConsequence = (a: Finding, b: Finding): number =>
  Number('shutsOut' in b) - Number('shutsOut' in a) ||
  SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity);

export const linesOf = (items: readonly { line: number }[]): number[] => items.map(({ line }) => line);

export const worstSeverity = (findings: readonly Finding[]): Severity | undefined =>
  SEVERITIES.find((severity) => findings.some((finding) => finding.severity === severity));
