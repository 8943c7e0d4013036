import type { JSX } from 'preact';
import type { ReportInput } from '../../lib/answers/report/input.ts';
import { describeOutlines } from '../../lib/answers/report/link-labels.ts';
import { Button } from '../ui/Button.tsx';
import { useTask } from '../ui/use-task.tsx';

interface Props {
  /** Null while there are no outlines. */
  labels: string[] | null;
  input: ReportInput;
  setOutlines(isOn: boolean): Promise<void>;
}

export function LinkOutlines({ labels, input, setOutlines }: Props): JSX.Element {
  const action = useTask();
  return (
    <div class="section stack small">
      <div class="row offer">
        <p class="grow muted" aria-live="polite">
          {labels
            ? describeOutlines(labels, input)
            : `Links that are nofollow, ugc or sponsored, or that this file disallows for ${input.crawlers[0]?.token}.`}
        </p>
        <Button look="compact" onClick={() => action.run(() => setOutlines(!labels))}>
          {labels ? 'Remove outlines' : 'Outline links'}
        </Button>
      </div>
      {action.notice}
    </div>
  );
}
