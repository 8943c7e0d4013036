import { type ReadonlySignal, signal } from '@preact/signals';
import type { Table } from '../base/storage/table.ts';
import { messageOf } from '../base/text/phrases.ts';

export interface Loaded<Value> {
  /** Null until it is loaded. */
  value: Value | null;
  problem: string | null;
}

/** What an action has done. `undo` puts back what it removed or replaced. */
export interface Done {
  message: string;
  undo?: () => Promise<unknown>;
}

/** A stored value that is loaded again after each change of `key`, for as long as anything shows it. */
export function live<Value>(
  tables: Pick<Table<unknown>, 'subscribe'>[],
  key: string,
  load: () => Promise<Value>,
): ReadonlySignal<Loaded<Value>> {
  let [turn, stop] = [0, endAll()];
  async function reload(): Promise<void> {
    const own = ++turn;
    // One transaction may change many records.
    await null;
    if (own !== turn) return;
    const loaded = await load().then(
      (value) => ({ value, problem: null }),
      (error) => ({ value: null, problem: messageOf(error) }),
    );
    if (own === turn) state.value = loaded;
  }
  const state = signal<Loaded<Value>>(
    { value: null, problem: null },
    {
      watched() {
        stop = endAll(...tables.map((table) => table.subscribe((changed) => changed === key && reload())));
        reload();
      },
      unwatched: () => stop(),
    },
  );
  return state;
}

/** Lets the page paint and take clicks. Unlike a timer, it is not slowed in a background tab. */
export const yieldToPage = (): Promise<void> =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });

/** One function that ends several subscriptions. */
export const endAll =
  (...stops: (() => void)[]) =>
  (): void => {
    for (const stop of stops) stop();
  };
