import type { ComponentChildren, JSX } from 'preact';
import type { Finding, Severity } from '../../lib/answers/findings/finding.ts';
import { mayBeDeliberate } from '../../lib/answers/findings/names.ts';
import { capitalise, formatNumber } from '../../lib/base/text/phrases.ts';
import { visible } from '../../lib/base/text/visible.ts';
import { Disclosure } from '../ui/Disclosure.tsx';
import { Pill, type Tone } from '../ui/Notice.tsx';
import { LineLink, type ShowLine } from './parts.tsx';

export const SEVERITY_TONES: Record<Severity, Tone> = {
  critical: 'bad',
  high: 'bad',
  medium: 'warn',
  low: 'accent',
  info: 'plain',
};

export const toneOfFinding = (finding: Finding): Tone =>
  mayBeDeliberate(finding) ? 'plain' : SEVERITY_TONES[finding.severity];

const MOST_LINKS = 8;

interface Props {
  findings: Finding[];
  onLine: ShowLine;
  actions: (finding: Finding) => ComponentChildren;
}

/** What is broken comes first, and what may be a decision stands apart. */
export function FindingList({ findings, ...props }: Props): JSX.Element {
  const broken = findings.filter((finding) => !mayBeDeliberate(finding));
  const deliberate = findings.filter(mayBeDeliberate);
  return (
    <>
      <Findings findings={broken} opensFirst {...props} />
      {deliberate.length > 0 && <p class="eyebrow list-title">May be deliberate</p>}
      <Findings findings={deliberate} opensFirst={broken.length === 0} {...props} />
    </>
  );
}

const Findings = ({
  findings,
  opensFirst,
  onLine,
  actions,
}: Props & { opensFirst: boolean }): JSX.Element => (
  <ul class="rows">
    {findings.map((finding, index) => (
      <li key={finding.id + finding.title}>
        <Disclosure
          kind="finding"
          startsOpen={opensFirst && index === 0}
          summary={
            <>
              <Pill tone={toneOfFinding(finding)}>{capitalise(finding.severity)}</Pill>
              <strong class="grow">{visible(finding.title)}</strong>
            </>
          }
        >
          <p>{visible(finding.effect)}</p>
          <p>
            <strong>Fix: </strong>
            {visible(finding.fix)}
          </p>
          <p class="row wrap small muted">
            {finding.lines.slice(0, MOST_LINKS).map((line) => (
              <LineLink key={line} line={line} onLine={onLine} />
            ))}
            {finding.lines.length > MOST_LINKS && (
              <span>and {formatNumber(finding.lines.length - MOST_LINKS)} more</span>
            )}
            <code class="finding-id">{finding.id}</code>
          </p>
          <div class="row wrap">{actions(finding)}</div>
        </Disclosure>
      </li>
    ))}
  </ul>
);
