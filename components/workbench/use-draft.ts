import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { sameBytes } from '../../lib/base/text/bytes.ts';
import type { Draft } from '../../lib/jobs/drafts/draft.ts';
import { draftBytes, openDraft } from '../../lib/jobs/drafts/draft.ts';
import type { OpenedSite } from '../../lib/jobs/drafts/open.ts';
import { rebaseDraft } from '../../lib/jobs/drafts/rebase.ts';
import type { DraftStore } from '../../lib/jobs/drafts/records.ts';
import { isWorthKeeping, startingPoint, storeDraft } from '../../lib/jobs/drafts/saving.ts';
import { localSnapshot, NO_SITE, type Snapshot } from '../../lib/net/snapshot/snapshot.ts';

const SETTLE_MS = 120;

export interface DraftState {
  text: string;
  bytes: Uint8Array<ArrayBuffer>;
  isEdited: boolean;
  /** The live file has changed since the draft was started. */
  isOvertaken: boolean;
  /** The draft once typing has paused, for all that costs more than a keystroke may. */
  settled: { text: string; snapshot: Snapshot };
  /** Null while it is being written. */
  saving: { problem: string | null } | null;
  setText(text: string): void;
  /** Merges in what the live file has gained and lost, and returns the result. */
  rebase(): Uint8Array;
  /** Takes on another file's bytes and line ends. */
  replace(bytes: Uint8Array): void;
}

export function useDraft(store: DraftStore, opened: OpenedSite): DraftState {
  const { origin, base, saved } = opened;
  // Without an edit, the draft follows the live file.
  const [edited, setEdited] = useState(() => saved && openDraft(saved.body));
  const draft = useMemo(() => edited ?? openDraft(base), [edited, base]);
  const setDraft = (next: Draft): void => setEdited(sameBytes(draftBytes(next), base) ? null : next);
  const wasTouched = useRef(origin === NO_SITE);
  wasTouched.current ||= edited !== null;
  const bytes = useMemo(() => draftBytes(draft), [draft]);
  const isEdited = useMemo(() => !sameBytes(bytes, base), [bytes, base]);

  const latest = useMemo(
    () => ({ text: draft.text, snapshot: localSnapshot(origin, bytes, Date.now()) }),
    [draft.text, origin, bytes],
  );
  const [settled, setSettled] = useState(latest);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(latest), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [latest]);

  const start = useRef(saved?.base);
  const startedFrom = useMemo(
    () => (edited ? startingPoint(opened, start.current, bytes) : base),
    [opened, edited, base, bytes],
  );
  start.current = startedFrom;
  const isOvertaken = useMemo(() => !sameBytes(startedFrom, base), [startedFrom, base]);

  // Merely opening a site leaves its stored draft alone.
  const [stored] = useState(() => (isWorthKeeping(opened, bytes) === (saved !== null) ? bytes : null));
  const [written, setWritten] = useState({ bytes: stored, problem: null as string | null });
  useEffect(() => {
    if (bytes !== stored && wasTouched.current)
      storeDraft(store, opened, { bytes, startedFrom }).then((problem) => setWritten({ bytes, problem }));
  }, [store, opened, bytes, startedFrom, stored]);

  return {
    text: draft.text,
    bytes,
    isEdited,
    isOvertaken,
    settled,
    saving: written.bytes === bytes || written.problem ? written : null,
    setText: (text) =>
      setEdited((earlier) => {
        const next = { ...(earlier ?? draft), text };
        return text === (earlier ?? draft).text ? earlier : sameBytes(draftBytes(next), base) ? null : next;
      }),
    rebase() {
      const merged = rebaseDraft(startedFrom, base, bytes);
      start.current = base;
      setDraft(openDraft(merged));
      return merged;
    },
    replace: (other) => setDraft(openDraft(other)),
  };
}
