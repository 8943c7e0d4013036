import type { JSX } from 'preact';

interface Props<Value> {
  name: string;
  label: string;
  options: [Value, text: string][];
  value: Value;
  onChange: (value: Value) => unknown;
}

/** A few choices side by side, of which one is taken. */
export const Segments = <Value,>({ name, label, options, value, onChange }: Props<Value>): JSX.Element => (
  <div class="segments" role="radiogroup" aria-label={label}>
    {options.map(([option, text]) => (
      <label key={text}>
        <input
          class="unseen"
          type="radio"
          name={name}
          value={String(option)}
          checked={option === value}
          onChange={() => onChange(option)}
        />
        {text}
      </label>
    ))}
  </div>
);
