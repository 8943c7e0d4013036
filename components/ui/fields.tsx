import type { JSX } from 'preact';

interface SelectProps<Value> {
  name?: string;
  /** Unless it stands in a `<label>`. */
  label?: string;
  options: readonly (Value | readonly [Value, text: string])[];
  value: Value;
  onChange: (value: Value) => unknown;
}

export const Select = <Value extends string>({
  label,
  options,
  onChange,
  ...rest
}: SelectProps<Value>): JSX.Element => (
  <select {...rest} aria-label={label} onChange={(event) => onChange(event.currentTarget.value as Value)}>
    {options
      .map((option) => (typeof option === 'string' ? [option, option] : option))
      .map(([value, text]) => (
        <option key={value} value={value}>
          {text}
        </option>
      ))}
  </select>
);

interface CheckboxProps {
  label?: string;
  value?: string;
  checked: boolean;
  onChange: (isChecked: boolean) => unknown;
}

export const Checkbox = ({ label, onChange, ...rest }: CheckboxProps): JSX.Element => (
  <input
    {...rest}
    type="checkbox"
    aria-label={label}
    onChange={(event) => onChange(event.currentTarget.checked)}
  />
);

interface TextProps {
  name: string;
  label: string;
  rows: number;
  placeholder: string;
  value?: string;
  defaultValue?: string;
  onInput?: (text: string) => unknown;
}

/** For URLs and files, which no spelling check understands. */
export const TextArea = ({ label, onInput, ...rest }: TextProps): JSX.Element => (
  <textarea
    {...rest}
    aria-label={label}
    spellcheck={false}
    onInput={(event) => onInput?.(event.currentTarget.value)}
  />
);
