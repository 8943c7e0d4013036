import type { ComponentChildren, JSX } from 'preact';
import { Button } from './Button.tsx';
import { Notice } from './Notice.tsx';

interface Props {
  children: ComponentChildren;
  /** What each button does, besides ending the question. */
  choices: Record<string, (() => unknown) | null>;
  onEnd?: () => void;
}

/** Asks before work is removed or replaced. */
export const Question = ({ children, choices, onEnd }: Props): JSX.Element => (
  <Notice tone="warn" isLive>
    {children}
    <div class="row wrap choices-row">
      {Object.entries(choices).map(([label, act]) => (
        <Button
          key={label}
          look="compact"
          onClick={() => {
            onEnd?.();
            act?.();
          }}
        >
          {label}
        </Button>
      ))}
    </div>
  </Notice>
);
