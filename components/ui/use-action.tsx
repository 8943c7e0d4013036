import type { JSX } from 'preact';
import { useCallback, useState } from 'preact/hooks';
import { messageOf } from '../../lib/base/text/phrases.ts';
import { visible } from '../../lib/base/text/visible.ts';
import { Notice } from './Notice.tsx';

export interface Action {
  /** Resolves to whether the work succeeded. A string that it returns is shown as a success message. */
  run(work: () => unknown): Promise<boolean>;
  busy: boolean;
  /** How the last run went, to be placed beside the control that started it. */
  notice: JSX.Element | null;
}

export function useAction(): Action {
  const [running, setRunning] = useState(0);
  const [result, setResult] = useState<{ tone: 'good' | 'bad'; text: string } | null>(null);
  const run = useCallback(async (work: () => unknown): Promise<boolean> => {
    setRunning((runs) => runs + 1);
    setResult(null);
    try {
      const message = await work();
      if (typeof message === 'string') setResult({ tone: 'good', text: message });
      return true;
    } catch (error) {
      setResult({ tone: 'bad', text: messageOf(error) });
      return false;
    } finally {
      setRunning((runs) => runs - 1);
    }
  }, []);
  return {
    run,
    busy: running > 0,
    notice: result && <Notice tone={result.tone}>{visible(result.text)}</Notice>,
  };
}
