import type { JSX } from 'preact';
import { Button } from './Button.tsx';
import type { Task } from './use-task.tsx';

export const Progress = ({
  task: { progress, cancel },
}: {
  task: Pick<Task, 'progress' | 'cancel'>;
}): JSX.Element | null =>
  progress && (
    <div class="row progress small">
      <progress value={progress.share} aria-label={progress.doing} />
      <span class="grow clip muted">{progress.doing}…</span>
      <Button look="compact" onClick={cancel}>
        Cancel
      </Button>
    </div>
  );
