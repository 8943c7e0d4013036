import type { JSX } from 'preact';
import { useCallback, useEffect, useRef, useState } from 'preact/hooks';
import { messageOf } from '../../lib/base/text/phrases.ts';
import { visible } from '../../lib/base/text/visible.ts';
import type { Done } from '../../lib/client/live.ts';
import { Notice } from './Notice.tsx';

const REPAINT_MS = 100;

type Work<Result> = (
  signal: AbortSignal,
  onProgress: (doing: string, share: number) => void,
) => Result | Promise<Result>;

export interface Task<Result = unknown> {
  /** Abandons the run before. Resolves to whether the work succeeded. */
  run(work: Work<Result>): Promise<boolean>;
  cancel(): void;
  busy: boolean;
  /** Null while nothing runs. */
  progress: { doing: string; share: number } | null;
  /** Stays from the run before while a new one is under way, unless that fails. */
  result: Result | null;
  problem: string | null;
  /** How the last run went, to be placed beside the control that started it. It shows a string or a `Done`. */
  notice: JSX.Element | null;
}

const STARTING = { doing: 'Starting', share: 0 };

/** Work that may fail or be cancelled, and ends with its component. `whenever` runs each time its inputs change. */
export function useTask<Result = unknown>(whenever?: Work<Result>, inputs: unknown[] = []): Task<Result> {
  type State = Pick<Task<Result>, 'progress' | 'result' | 'problem'>;
  const [state, setState] = useState<State>({
    progress: whenever ? STARTING : null,
    result: null,
    problem: null,
  });
  const running = useRef<AbortController | null>(null);

  const run = useCallback(async (work: Work<Result>): Promise<boolean> => {
    running.current?.abort();
    running.current = new AbortController();
    const { signal } = running.current;
    let [progress, timer] = [STARTING, 0];
    const show = (): unknown =>
      signal.aborted || setState((earlier) => ({ ...earlier, progress, problem: null }));
    show();
    const ending = await (async () =>
      work(signal, (doing, share) => {
        progress = { doing, share };
        timer ||= window.setTimeout(() => {
          timer = 0;
          show();
        }, REPAINT_MS);
      }))().then(
      (result) => ({ result, problem: null }),
      (error) => ({ result: null, problem: messageOf(error) }),
    );
    clearTimeout(timer);
    // No later report of progress may start the timer again.
    timer = -1;
    if (!signal.aborted) setState({ ...ending, progress: null });
    return ending.problem === null;
  }, []);
  const cancel = useCallback((): void => {
    running.current?.abort();
    setState({ progress: null, result: null, problem: null });
  }, []);
  useEffect(() => {
    if (whenever) run(whenever);
    return () => running.current?.abort();
    // biome-ignore lint/correctness/useExhaustiveDependencies: `inputs` is checked where this hook is called
  }, inputs);

  const { result } = state;
  const { message, undo } = (
    state.progress ? {} : typeof result === 'string' ? { message: result } : Object(result)
  ) as Partial<Done>;
  const notice = state.problem ? (
    <Notice tone="bad">{visible(state.problem)}</Notice>
  ) : message ? (
    <Notice tone="good">
      {visible(message)}{' '}
      {undo && (
        <button type="button" class="link" onClick={() => run(() => undo().then(() => null as Result))}>
          Undo
        </button>
      )}
    </Notice>
  ) : null;
  return { ...state, run, cancel, notice, busy: state.progress !== null };
}
