import type { JSX } from 'preact';
import { useLayoutEffect, useMemo } from 'preact/hooks';
import type { Finding } from '../../lib/answers/findings/finding.ts';
import { isWithin, type LineRange } from '../../lib/answers/signals/cloudflare.ts';
import { splitLines } from '../../lib/base/text/encoding.ts';
import { clip } from '../../lib/base/text/phrases.ts';
import { visible } from '../../lib/base/text/visible.ts';
import { describeAgentLine } from '../../lib/engine/crawlers/purposes.ts';
import { splitForColour } from '../../lib/engine/robots/line-parts.ts';
import type { Rule } from '../../lib/engine/robots/types.ts';
import { Pill } from '../ui/Notice.tsx';
import { useVirtualRows } from '../ui/use-virtual-rows.ts';
import { toneOfFinding } from './FindingList.tsx';

const ROW_HEIGHT = 22;
const LONGEST_SHOWN = 2000;

interface Props {
  text: string;
  applied: LineRange[];
  winner: Rule | null;
  /** What to scroll to. */
  target: { line: number } | null;
  managed?: LineRange | null;
  /** The most serious first. */
  findings?: Finding[];
}

export function SourceView({ text, applied, winner, target, managed, findings }: Props): JSX.Element {
  const lines = useMemo(() => splitLines(text), [text]);
  const findingAt = useMemo(
    () =>
      new Map(
        findings?.toReversed().flatMap((finding) => finding.lines.map((line) => [line, finding] as const)),
      ),
    [findings],
  );
  const { scroller, indexes, padding } = useVirtualRows<HTMLElement>(lines.length, ROW_HEIGHT);
  const targetLine = target?.line;
  useLayoutEffect(() => {
    const view = scroller.current;
    if (view && targetLine) view.scrollTop = (targetLine - 0.5) * ROW_HEIGHT - view.clientHeight / 2;
  }, [scroller, targetLine]);

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <section class="source" ref={scroller} tabIndex={0} aria-label="robots.txt">
      <div style={{ ...padding, '--digits': String(lines.length).length }}>
        {indexes.map((index) => {
          const line = index + 1;
          const { key, kind, value, comment } = splitForColour(clip(lines[index] ?? '', LONGEST_SHOWN));
          const finding = findingAt.get(line);
          const who = describeAgentLine(lines[index] ?? '');
          const wins = line === winner?.line;
          return (
            <div
              key={line}
              class={`source-line${applied.some((range) => isWithin(range, line)) ? ' applied' : ''}`}
              data-tone={
                wins
                  ? winner.kind === 'allow'
                    ? 'good'
                    : 'bad'
                  : line === target?.line
                    ? 'accent'
                    : undefined
              }
              aria-current={line === target?.line}
            >
              <span class="number" data-tone={finding && toneOfFinding(finding)}>
                {line}
              </span>
              <code dir="ltr">
                <span class={`key-${kind}`}>{visible(key)}</span>
                {visible(value)}
                <span class="muted">{visible(comment)}</span>
              </code>
              {who && !finding && <span class="who muted">{who}</span>}
              {wins && <strong class="toned small">← decides</strong>}
              {line === managed?.from && <Pill tone="accent">Added by Cloudflare</Pill>}
              {finding && (
                <span class="remark small" data-tone={toneOfFinding(finding)} title={visible(finding.effect)}>
                  {visible(finding.title)}
                </span>
              )}
            </div>
          );
        })}
      </div>
    </section>
  );
}
