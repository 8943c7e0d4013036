import { useEffect, useRef, useState } from 'preact/hooks';
import { messageOf } from '../../lib/base/text/phrases.ts';

export interface Job<Result> {
  /** Stays from the run before while a new one is under way, unless that fails. */
  result: Result | null;
  problem: string | null;
  isRunning: boolean;
  cancel(): void;
}

/** Runs `work` whenever its inputs change, and abandons the run before. */
export function useJob<Result>(
  work: (signal: AbortSignal) => Promise<Result | null>,
  inputs: unknown[],
): Job<Result> {
  const [state, setState] = useState<Omit<Job<Result>, 'cancel'>>({
    result: null,
    problem: null,
    isRunning: true,
  });
  const running = useRef<AbortController | null>(null);
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    running.current = controller;
    setState((earlier) => ({ ...earlier, problem: null, isRunning: true }));
    work(signal).then(
      (result) => signal.aborted || setState({ result, problem: null, isRunning: false }),
      (error) => signal.aborted || setState({ result: null, problem: messageOf(error), isRunning: false }),
    );
    return () => controller.abort();
    // biome-ignore lint/correctness/useExhaustiveDependencies: `inputs` is checked where this hook is called
  }, inputs);
  return {
    ...state,
    cancel() {
      running.current?.abort();
      setState({ result: null, problem: 'Cancelled.', isRunning: false });
    },
  };
}

/** Lets the page paint and take clicks. Unlike a timer, it is not slowed in a background tab. */
export const yieldToPage = (): Promise<void> =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve();
    port2.postMessage(null);
  });
