import { isolateHistory } from '@codemirror/commands';
import { setDiagnostics } from '@codemirror/lint';
import { EditorView } from '@codemirror/view';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Finding } from '../../../lib/answers/findings/finding.ts';
import { diagnosticsOf, editorSetup } from './editor-setup.ts';
import './editor.css';

interface Props {
  text: string;
  /** With the text that they were found in, which may be a moment behind. */
  findings: { text: string; all: Finding[] };
  /** A new object moves the cursor, even to the same line. */
  target: { line: number } | null;
  onChange: (text: string) => void;
}

/** The smallest single change that turns one text into another. */
function changeBetween(before: string, after: string): { from: number; to: number; insert: string } {
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before[head] === after[head]) head++;
  while (tail < shorter - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { from: head, to: before.length - tail, insert: after.slice(head, after.length - tail) };
}

export function Editor({ text, findings, target, onChange }: Props): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView | null>(null);
  // The editor is made once, and later texts reach it as edits.
  const latest = useRef({ text, onChange });
  latest.current = { text, onChange };
  useLayoutEffect(() => {
    const view = new EditorView({
      doc: latest.current.text,
      extensions: editorSetup((edited) => latest.current.onChange(edited)),
      parent: host.current ?? undefined,
    });
    editor.current = view;
    return () => view.destroy();
  }, []);

  // A fix or a switch is an edit like any other, and so can be undone.
  useLayoutEffect(() => {
    const view = editor.current;
    if (!view || view.state.doc.toString() === text) return;
    const changes = changeBetween(view.state.doc.toString(), text);
    view.dispatch({
      changes,
      annotations: isolateHistory.of('full'),
      effects: EditorView.scrollIntoView(changes.from, { y: 'center' }),
    });
  }, [text]);

  useLayoutEffect(() => {
    const view = editor.current;
    if (view && findings.text === latest.current.text)
      view.dispatch(setDiagnostics(view.state, diagnosticsOf(findings.all, view.state.doc)));
  }, [findings]);

  useLayoutEffect(() => {
    const view = editor.current;
    if (!view || !target) return;
    const { from } = view.state.doc.line(Math.min(target.line, view.state.doc.lines));
    view.dispatch({ selection: { anchor: from }, effects: EditorView.scrollIntoView(from, { y: 'center' }) });
    view.focus();
  }, [target]);

  return <div class="editor" ref={host} />;
}
