const lastTurns = new Map<string, Promise<unknown>>();

/**
 * Runs `work` under a lock that all pages and the worker share, after this page's earlier work of that
 * name. The lock alone keeps no order: Chromium may grant a page's first requests after its later ones.
 */
export function inTurn<Result>(name: string, work: () => Promise<Result>): Promise<Result> {
  const start = (): Promise<Result> => navigator.locks.request(name, work) as Promise<Result>;
  const turn = (lastTurns.get(name)?.then(start, start) ?? start()).finally(() => {
    if (lastTurns.get(name) === turn) lastTurns.delete(name);
  });
  lastTurns.set(name, turn);
  return turn;
}
