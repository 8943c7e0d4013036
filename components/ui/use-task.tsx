import { useCallback, useEffect, useRef, useState } from 'preact/hooks';
import type { Action } from './use-action.tsx';
import { useAction } from './use-action.tsx';

export interface Task {
  /** Null while nothing runs. */
  progress: { doing: string; share: number } | null;
  start(
    work: (signal: AbortSignal, onProgress: (doing: string, share: number) => void) => Promise<unknown>,
  ): Promise<boolean>;
  cancel(): void;
  notice: Action['notice'];
}

/** Work that the user starts, watches and may cancel. It ends with its component. */
export function useTask(): Task {
  const [progress, setProgress] = useState<Task['progress']>(null);
  const running = useRef<AbortController | null>(null);
  const { run, notice } = useAction();
  const cancel = useCallback((): void => {
    running.current?.abort();
    setProgress(null);
  }, []);
  useEffect(() => cancel, [cancel]);

  const start: Task['start'] = useCallback(
    (work) =>
      run(async () => {
        running.current?.abort();
        running.current = new AbortController();
        const { signal } = running.current;
        setProgress({ doing: 'Starting', share: 0 });
        try {
          return await work(signal, (doing, share) => signal.aborted || setProgress({ doing, share }));
        } catch (error) {
          if (!signal.aborted) throw error;
        } finally {
          if (!signal.aborted) setProgress(null);
        }
      }),
    [run],
  );
  return { progress, start, cancel, notice };
}
