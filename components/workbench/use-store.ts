import { useLayoutEffect, useMemo } from 'preact/hooks';

/** A store for as long as the component and these inputs last. */
export function useStore<Store extends { start(): () => void }>(
  create: () => Store,
  inputs: unknown[],
): Store {
  // biome-ignore lint/correctness/useExhaustiveDependencies: `inputs` is checked where this hook is called
  const store = useMemo(create, inputs);
  useLayoutEffect(store.start, [store]);
  return store;
}
