import type { ComponentChildren, JSX } from 'preact';
import { hasModifier } from './keys.ts';

interface Props<Id extends string> {
  label: string;
  tabs: Record<Id, ComponentChildren>;
  selected: Id;
  onSelect: (id: Id) => void;
  /** Otherwise each tab starts with a new panel, scrolled to the top. */
  keepsPanel?: boolean;
  /** The selected tab's panel. */
  children: ComponentChildren;
}

export function Tabs<Id extends string>({
  label,
  tabs,
  selected,
  onSelect,
  keepsPanel,
  children,
}: Props<Id>): JSX.Element {
  const ids = Object.keys(tabs) as Id[];
  const move = (event: KeyboardEvent): void => {
    const at = ids.indexOf(selected);
    const to = { ArrowRight: (at + 1) % ids.length, ArrowLeft: at - 1, Home: 0, End: -1 }[event.key];
    const id = to === undefined ? undefined : ids.at(to);
    if (!id || hasModifier(event)) return;
    event.preventDefault();
    onSelect(id);
    document.getElementById(`tab-${id}`)?.focus();
  };
  return (
    <>
      <div class="tabs" role="tablist" aria-label={label} onKeyDown={move}>
        {ids.map((id) => (
          <button
            key={id}
            type="button"
            role="tab"
            id={`tab-${id}`}
            aria-selected={id === selected}
            aria-controls="panel"
            tabIndex={id === selected ? 0 : -1}
            onClick={() => onSelect(id)}
          >
            {tabs[id]}
          </button>
        ))}
      </div>
      <div
        key={keepsPanel ? undefined : selected}
        id="panel"
        class="panel"
        role="tabpanel"
        aria-labelledby={`tab-${selected}`}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
        tabIndex={0}
      >
        {children}
      </div>
    </>
  );
}
