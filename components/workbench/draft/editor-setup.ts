import { autocompletion, type CompletionContext, type CompletionResult } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { type Diagnostic, lintGutter, lintKeymap } from '@codemirror/lint';
import { type Extension, RangeSetBuilder, type Text } from '@codemirror/state';
import {
  Decoration,
  type DecorationSet,
  EditorView,
  highlightActiveLine,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  placeholder,
} from '@codemirror/view';
import type { Finding, Severity } from '../../../lib/answers/findings/finding.ts';
import { nameOfHidden, visible } from '../../../lib/base/text/visible.ts';
import { CATALOGUE } from '../../../lib/engine/crawlers/catalogue.ts';
import { COMMUNITY } from '../../../lib/engine/crawlers/community.ts';
import { describeAgentLine, describeCrawler } from '../../../lib/engine/crawlers/purposes.ts';
import { splitForColour } from '../../../lib/engine/robots/line-parts.ts';

const MOST_DIAGNOSTICS = 2000;

function colours({ visibleRanges, state: { doc } }: EditorView): DecorationSet {
  const marks = new RangeSetBuilder<Decoration>();
  const numbers = new Set<number>();
  for (const { from, to } of visibleRanges)
    for (let number = doc.lineAt(from).number; number <= doc.lineAt(to).number; number++) numbers.add(number);
  for (const number of numbers) {
    const { from, to, text } = doc.line(number);
    const { key, kind, comment } = splitForColour(text);
    const who = describeAgentLine(text);
    if (who) marks.add(from, from, Decoration.line({ attributes: { 'data-who': who } }));
    if (key) marks.add(from, from + key.length, Decoration.mark({ class: `key-${kind}` }));
    if (comment) marks.add(to - comment.length, to, Decoration.mark({ class: 'muted' }));
  }
  return marks.finish();
}

const KEYS = [
  'User-agent',
  'Disallow',
  'Allow',
  'Sitemap',
  'Crawl-delay',
  'Content-Signal',
  'Content-Usage',
  'License',
].map((label) => ({ label, apply: `${label}: ` }));

const NAMES = [
  { label: '*', detail: 'Every crawler that is not named' },
  ...[...CATALOGUE, ...COMMUNITY]
    .filter(({ status }) => status !== 'retired')
    .map((crawler) => ({
      label: crawler.token,
      detail: describeCrawler(crawler),
      boost: crawler.status === 'community' ? -50 : 0,
    })),
];

function complete({ state, pos, explicit }: CompletionContext): CompletionResult | null {
  const { from, text } = state.doc.lineAt(pos);
  const before = text.slice(0, pos - from);
  const name = /^\s*user-agent\s*:\s*([\w.-]*)$/i.exec(before)?.[1];
  if (name !== undefined) return { from: pos - name.length, options: NAMES };
  const key = /^\s*([a-z-]*)$/i.exec(before)?.[1];
  return key !== undefined && (key || explicit) && !text.includes(':')
    ? { from: pos - key.length, options: KEYS }
    : null;
}

export const editorSetup = (onChange: (text: string) => void): Extension => [
  lintGutter(),
  lineNumbers(),
  history(),
  highlightActiveLine(),
  highlightSpecialChars({
    addSpecialChars: /[\p{Cf}\p{Cs}\u00a0\u2000-\u200a\u202f\u3000]/u,
    render: (code) =>
      Object.assign(document.createElement('span'), {
        className: 'hidden-char',
        textContent: nameOfHidden(String.fromCodePoint(code)),
      }),
  }),
  // Nothing is selected until the user picks it, so Enter after a whole name starts a new line.
  autocompletion({ override: [complete], icons: false, selectOnOpen: false }),
  keymap.of([...defaultKeymap, ...historyKeymap, ...lintKeymap]),
  placeholder('Empty. Start with a User-agent line.'),
  EditorView.decorations.of(colours),
  EditorView.contentAttributes.of({ 'aria-label': 'Draft of robots.txt', tabindex: '0' }),
  EditorView.updateListener.of(({ docChanged, state }) => docChanged && onChange(state.doc.toString())),
];

const LEVELS: Record<Severity, Diagnostic['severity']> = {
  critical: 'error',
  high: 'error',
  medium: 'warning',
  low: 'info',
  info: 'hint',
};

export function diagnosticsOf(findings: Finding[], doc: Text): Diagnostic[] {
  return findings.flatMap(({ severity, title, effect, lines, edits }) => {
    const fixes = new Map(edits.map(({ line, lines: fixed }) => [line, fixed]));
    return lines
      .filter((number) => number <= doc.lines)
      .slice(0, MOST_DIAGNOSTICS)
      .map((number, index): Diagnostic => {
        const { from, to, text } = doc.line(number);
        const fixed = fixes.get(number);
        const apply = (view: EditorView, at: number): void => {
          const line = view.state.doc.lineAt(at);
          // The line may have been typed in since the fix was worked out.
          if (!fixed || line.text !== text) return;
          const end = fixed.length > 0 ? line.to : Math.min(line.to + 1, view.state.doc.length);
          view.dispatch({ changes: { from: line.from, to: end, insert: fixed.join('\n') } });
        };
        // The effect quotes the first line, and so is told only there.
        const message = visible(index === 0 ? `${title}. ${effect}` : `Like line ${lines[0]}: ${title}.`);
        return {
          from,
          to,
          severity: LEVELS[severity],
          message,
          actions: fixed ? [{ name: 'Fix', apply }] : [],
        };
      });
  });
}
