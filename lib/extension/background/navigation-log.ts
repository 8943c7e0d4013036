import type { Redirect } from '../../fetch/resource.ts';
import type { PageResponse } from '../../signals/page.ts';
import { withoutFragment } from '../../url/parse.ts';

/**
 * Joins one tab's responses to its documents. The two events come in either order, a document from
 * the back-forward cache or a service worker has no response, and a prerendered one has it early.
 */
export interface NavigationLog {
  /** The current one first. */
  documents: { id: string | null; url: string; response: PageResponse | null; earlierHops?: Redirect[] }[];
  /** Responses whose document has not committed yet. */
  unclaimed: PageResponse[];
  /** The current document may still get its response. */
  awaitsResponse: boolean;
  chain: { requestId: string; redirects: Redirect[] } | null;
  /** The URL of the current document for which the user has opened the popup. */
  clickedUrl?: string;
}

const MOST_DOCUMENTS = 8;
const MOST_UNCLAIMED = 4;

export const emptyLog = (): NavigationLog => ({
  documents: [],
  unclaimed: [],
  awaitsResponse: false,
  chain: null,
});

/** A damaged record counts as none, which leaves headers unseen. */
export function readLog(stored: unknown): NavigationLog {
  const log = stored as NavigationLog | undefined;
  return Array.isArray(log?.documents) && Array.isArray(log.unclaimed) ? log : emptyLog();
}

export const onStart = (log: NavigationLog): NavigationLog => ({ ...log, awaitsResponse: false });

const redirectsOf = ({ chain }: NavigationLog, requestId: string): Redirect[] =>
  chain?.requestId === requestId ? chain.redirects : [];

export const onRedirect = (log: NavigationLog, requestId: string, redirect: Redirect): NavigationLog => ({
  ...log,
  chain: { requestId, redirects: [...redirectsOf(log, requestId), redirect] },
});

export function onResponse(
  log: NavigationLog,
  requestId: string,
  seen: Omit<PageResponse, 'redirects'>,
): NavigationLog {
  const response = { ...seen, url: withoutFragment(seen.url), redirects: redirectsOf(log, requestId) };
  const [current, ...earlier] = log.documents;
  if (log.awaitsResponse && current?.url === response.url) {
    return { ...log, documents: [{ ...current, response }, ...earlier], awaitsResponse: false };
  }
  return { ...log, unclaimed: [response, ...log.unclaimed].slice(0, MOST_UNCLAIMED) };
}

/** `isRedirect` if a refresh or a script led here from the document before. */
export function onCommit(
  log: NavigationLog,
  id: string | null,
  address: string,
  isRedirect = false,
): NavigationLog {
  const url = withoutFragment(address);
  const from = isRedirect && log.documents[0]?.url !== url && log.documents[0]?.response;
  const earlierHops = from
    ? [
        ...(log.documents[0]?.earlierHops ?? []),
        ...from.redirects,
        { url: from.url, status: from.status, location: url },
      ].slice(-MOST_DOCUMENTS)
    : [];
  const restored = id === null ? undefined : log.documents.find((document) => document.id === id);
  const document = restored ?? {
    id,
    url,
    earlierHops,
    response: log.unclaimed.find((response) => response.url === url) ?? null,
  };
  return {
    ...log,
    documents: [document, ...log.documents.filter((other) => other !== document)].slice(0, MOST_DOCUMENTS),
    unclaimed: log.unclaimed.filter((response) => response.url !== url),
    awaitsResponse: document.response === null,
    clickedUrl: undefined,
  };
}

/** A document keeps its headers when a script changes its address. They say which URL they were sent for. */
export function responseFor(
  { documents: [current] }: NavigationLog,
  id: string | null,
  url: string,
): PageResponse | null {
  if (!current?.response || (id === null ? current.url !== withoutFragment(url) : current.id !== id))
    return null;
  return { ...current.response, redirects: [...(current.earlierHops ?? []), ...current.response.redirects] };
}
