import type { JSX } from 'preact';
import { typedPatterns } from '../../lib/jobs/policy/ai-choices.ts';
import { useTask } from '../ui/use-task.tsx';

interface Props {
  name: string;
  label: string;
  example: string;
  value: string[];
  onChange(patterns: string[]): unknown;
}

/** A few paths, taken when the user presses Enter or leaves the field. */
export function PathsField({ name, label, example, value, onChange }: Props): JSX.Element {
  const action = useTask();
  const shown = value.map((pattern) => (pattern.includes('*') ? pattern : `${pattern}$`)).join(', ');
  return (
    <>
      <label class="field">
        <span class="muted small">{label}</span>
        <input
          key={shown}
          name={name}
          placeholder={example}
          spellcheck={false}
          defaultValue={shown}
          onChange={({ currentTarget: { value: typed } }) =>
            action.run(async () => void (await onChange(typedPatterns(typed))))
          }
        />
      </label>
      {action.notice}
    </>
  );
}
