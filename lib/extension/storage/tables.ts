import type { IDBPDatabase, IDBPObjectStore } from 'idb';
import type { Database, RecordFormat, RecordKey, Table } from '../../base/storage/table.ts';

type Store = IDBPObjectStore<unknown, string[], string, 'readwrite'>;
type Change = [table: string, origin: string];
type Access = <Result>(
  mode: 'readonly' | 'readwrite',
  work: (storeOf: (name: string) => Store, changes: Change[]) => Promise<Result>,
) => Promise<Result>;

const DAMAGED = 'damaged ';

/** Tables over an IndexedDB database. Pages and the worker hear of each other's changes on a channel. */
export function openTables<Tables>(
  open: () => Promise<IDBPDatabase>,
  formats: Record<keyof Tables & string, RecordFormat<never> | RecordFormat<object>>,
  openChannel: () => Pick<BroadcastChannel, 'postMessage' | 'onmessage'>,
): Database<Tables> {
  const listeners = new Set<(change: Change) => void>();
  function tell(changes: Change[]): void {
    for (const change of changes) for (const listener of listeners) listener(change);
  }
  // On first use: the build imports this module too, and an open channel would keep it from ending.
  let opened: ReturnType<typeof openChannel> | undefined;
  function channel(): ReturnType<typeof openChannel> {
    opened ??= Object.assign(openChannel(), { onmessage: ({ data }: MessageEvent) => tell(data) });
    return opened;
  }

  const inTransaction: Access = async (mode, work) => {
    const transaction = (await open()).transaction(Object.keys(formats), mode as 'readwrite');
    const changes: Change[] = [];
    try {
      const [result] = await Promise.all([
        work((name) => transaction.objectStore(name), changes),
        transaction.done,
      ]);
      if (changes.length > 0) channel().postMessage(changes);
      tell(changes);
      return result;
    } catch (error) {
      await Promise.resolve()
        .then(() => transaction.abort())
        .catch(() => {});
      throw (error as Error)?.name === 'QuotaExceededError'
        ? new Error('The browser’s storage is full.')
        : error;
    }
  };

  function tableOf(
    name: string,
    { read, stamp }: RecordFormat<object>,
    access: Access,
  ): Table<object, RecordKey> {
    const reading = <Result>(work: (store: Store) => Promise<Result>): Promise<Result> =>
      access('readonly', (storeOf) => work(storeOf(name)));
    return {
      get: async (key) => read(await reading((store) => store.get(key))),
      has: async (key) => (await reading((store) => store.getKey(key))) !== undefined,
      count: () => reading((store) => store.count()),
      async keys(origin) {
        const range = origin ? IDBKeyRange.bound([origin], [origin, Number.POSITIVE_INFINITY]) : null;
        const keys = (await reading((store) => store.getAllKeys(range))) as RecordKey[];
        return keys.filter((key) => !String(key).startsWith(DAMAGED));
      },
      update: (key, change) =>
        access('readwrite', async (storeOf, changes) => {
          const store = storeOf(name);
          const stored = await store.get(key);
          const latest = read(stored);
          const next = change(latest);
          const isDamaged = stored !== undefined && !latest;
          if (next === latest && !isDamaged) return next;
          if (isDamaged) await store.put(stored, `${DAMAGED}${Date.now()} ${key}`);
          await (next ? store.put(stamp(next), key) : store.delete(key));
          changes.push([name, typeof key === 'string' ? key : key[0]]);
          return next;
        }),
      subscribe(listener) {
        const hear = ([table, key]: Change): unknown => table === name && listener(key);
        channel();
        listeners.add(hear);
        return () => listeners.delete(hear);
      },
    };
  }

  const tablesWith = (access: Access): Tables =>
    Object.fromEntries(
      Object.entries(formats).map(([name, format]) => [
        name,
        tableOf(name, format as RecordFormat<object>, access),
      ]),
    ) as Tables;
  return {
    ...tablesWith(inTransaction),
    together: (work) =>
      inTransaction('readwrite', (...shared) => work(tablesWith((_, use) => use(...shared)))),
  };
}
