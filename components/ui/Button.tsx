import type { ComponentChildren, JSX } from 'preact';
import { Icon, type IconName } from './Icon.tsx';

interface Props {
  children?: ComponentChildren;
  icon?: IconName;
  /** Names the button where its text does not, or there is none. */
  label?: string;
  look?: 'primary' | 'quiet' | 'compact';
  busy?: boolean;
  disabled?: boolean;
  pressed?: boolean;
  /** Without it, the button submits its form. */
  onClick?: (event: MouseEvent) => unknown;
}

export const Button = ({
  children,
  icon,
  label,
  look,
  busy,
  disabled,
  pressed,
  onClick,
}: Props): JSX.Element => (
  <button
    type={onClick ? 'button' : 'submit'}
    class={`button ${look ?? ''} ${busy ? 'busy' : ''}`}
    title={label}
    aria-label={label}
    aria-pressed={pressed}
    disabled={disabled}
    onClick={onClick}
  >
    {icon && <Icon name={icon} />}
    {children}
  </button>
);

interface FileProps extends Pick<Props, 'children' | 'look'> {
  accept?: string;
  multiple?: boolean;
  onFile: (file: File, all: File[]) => unknown;
}

export function FileButton({ children, look, accept, multiple, onFile }: FileProps): JSX.Element {
  const take = ({ currentTarget: input }: { currentTarget: HTMLInputElement }): void => {
    const file = input.files?.[0];
    if (file) onFile(file, [...(input.files ?? [])]);
    // So that choosing the same file again counts as a change.
    input.value = '';
  };
  return (
    <label class={`button ${look ?? ''}`}>
      <Icon name="upload" />
      {children}
      <input class="unseen" type="file" accept={accept} multiple={multiple} onChange={take} />
    </label>
  );
}
