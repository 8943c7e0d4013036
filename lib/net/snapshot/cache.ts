import type { Referrer } from '../fetch/resource.ts';
import { type CacheEntry, DAY, lastAnswer, nextEntry, retryAfter, staleAt } from './freshness.ts';
import type { EntryStore } from './memory-store.ts';
import { stateOf } from './snapshot.ts';
import type { SnapshotSource } from './source.ts';

export interface CacheRequest {
  /** How old a copy may be. */
  lifeMs: number;
  /** Ask now, whatever the age or back-off. Only the site's Retry-After still holds. */
  force?: boolean;
  /** The user has clicked for this one request, which not even Retry-After holds back. */
  isClick?: boolean;
  namedBy?: Referrer;
  userAgent?: string;
  usesLogin?: boolean;
}

export interface SnapshotCache {
  /** What is kept, fresh or not. It never fetches. */
  peek(origin: string): Promise<CacheEntry | undefined>;
  isFresh(entry: CacheEntry, request: CacheRequest): boolean;
  /** A fresh entry. Callers who ask at the same time share one request. */
  get(origin: string, request: CacheRequest): Promise<CacheEntry>;
  clear(): Promise<void>;
}

/** `onStored` is called with each new entry. */
export function createSnapshotCache(
  source: SnapshotSource,
  store: EntryStore,
  onStored?: (entry: CacheEntry) => unknown,
): SnapshotCache {
  const { clock } = source;
  const fetching = new Map<
    string,
    { entry: Promise<CacheEntry>; replace(entry: Promise<CacheEntry>): void }
  >();
  let clearCount = 0;

  async function peek(origin: string): Promise<CacheEntry | undefined> {
    const entry = await store.get(origin);
    const age = entry ? clock.now() - entry.snapshot.fetchedAt : 0;
    return age >= 0 && age < DAY ? entry : undefined;
  }

  const isFresh = (entry: CacheEntry, { lifeMs, usesLogin = false }: CacheRequest): boolean =>
    clock.now() < staleAt(entry, lifeMs) &&
    (entry.snapshot.failure !== null || usesLogin === Boolean(entry.snapshot.usedLogin));

  function satisfies(entry: CacheEntry, request: CacheRequest): boolean {
    if (request.isClick) return false;
    return request.force ? clock.now() < (retryAfter(entry.snapshot) ?? 0) : isFresh(entry, request);
  }

  async function renew(origin: string, request: CacheRequest, signal: AbortSignal): Promise<CacheEntry> {
    const clearCountBefore = clearCount;
    // Another caller's fetch may have ended while this one was reading the store.
    const kept = await peek(origin);
    if (kept && satisfies(kept, request)) return kept;
    const { namedBy, userAgent, usesLogin } = request;
    const snapshot = await source.fetch(origin, {
      previous: lastAnswer(kept),
      namedBy,
      userAgent,
      usesLogin,
      signal,
    });
    const entry = nextEntry(kept, snapshot);
    // These say nothing about the site and may soon pass, so they are not cached.
    const state = stateOf(snapshot);
    const isLocalProblem =
      state === 'offline' || state === 'no_permission' || (state === 'refused' && namedBy);
    if (isLocalProblem || signal.aborted || clearCount !== clearCountBefore) return entry;
    await store.put(entry);
    await onStored?.(entry);
    return entry;
  }

  return {
    peek,
    isFresh,
    async get(origin, request) {
      const kept = await peek(origin);
      if (kept && satisfies(kept, request)) return kept;
      const earlier = fetching.get(origin);
      if (earlier && !request.force && !request.isClick) return earlier.entry;
      // A forced request does not wait for one that may hang. It ends that one, and answers its callers too.
      const controller = new AbortController();
      let successor: Promise<CacheEntry> | undefined;
      const entry = renew(origin, request, controller.signal)
        .then((own) => successor ?? own)
        .finally(() => successor || fetching.delete(origin));
      fetching.set(origin, {
        entry,
        replace(next) {
          successor = next;
          controller.abort();
        },
      });
      earlier?.replace(entry);
      return entry;
    },
    clear() {
      clearCount++;
      return store.clear();
    },
  };
}
