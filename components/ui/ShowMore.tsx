import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { formatNumber } from '../../lib/base/text/phrases.ts';
import { Button } from './Button.tsx';

interface Props<Item> {
  items: readonly Item[];
  first: number;
  kind?: string;
  /** Gives one `<li>`. */
  children: (item: Item, index: number) => ComponentChildren;
}

/** A list that starts short, and grows on request. */
export function ShowMore<Item>({ items, first, kind = 'rows', children }: Props<Item>): JSX.Element {
  const [shown, setShown] = useState(first);
  return (
    <ul class={kind}>
      {items.slice(0, shown).map(children)}
      {items.length > shown && (
        <li class="plain-row">
          <Button look="compact" onClick={() => setShown(shown * 5)}>
            Show more ({formatNumber(items.length - shown)} left)
          </Button>
        </li>
      )}
    </ul>
  );
}
