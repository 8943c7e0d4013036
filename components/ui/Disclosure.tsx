import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Icon } from './Icon.tsx';

interface Props {
  summary: ComponentChildren;
  children: ComponentChildren;
  kind?: string;
  startsOpen?: boolean;
}

/** A line that unfolds. What it holds is rendered only then. */
export function Disclosure({ summary, children, kind = '', startsOpen = false }: Props): JSX.Element {
  const [isOpen, setOpen] = useState(startsOpen);
  return (
    <details class={`fold ${kind}`} open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        {summary}
        <Icon name="chevron" />
      </summary>
      {isOpen && <div class="unfolded stack">{children}</div>}
    </details>
  );
}
