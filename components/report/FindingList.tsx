import type { ComponentChildren, JSX } from 'preact';
import type { Finding, Severity } from '../../lib/findings/finding.ts';
import { capitalise, formatNumber } from '../../lib/text/phrases.ts';
import { visible } from '../../lib/text/visible.ts';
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

const MOST_LINKS = 8;

interface Props {
  findings: Finding[];
  onLine: ShowLine;
  actions: (finding: Finding) => ComponentChildren;
}

export const FindingList = ({ findings, onLine, actions }: Props): JSX.Element => (
  <ul class="rows">
    {findings.map((finding, index) => (
      <li key={finding.id}>
        <Disclosure
          kind="finding"
          startsOpen={index === 0}
          summary={
            <>
              <Pill tone={SEVERITY_TONES[finding.severity]}>{capitalise(finding.severity)}</Pill>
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
