import type { Redirect } from '../fetch/resource.ts';
import type { HeaderList } from '../fetch/transport.ts';

/** The only headers of a page that are kept. */
export const PAGE_HEADERS = new Set([
  'x-robots-tag',
  'link',
  'refresh',
  'content-usage',
  'content-signal',
  'tdm-reservation',
  'tdm-policy',
]);

export interface PageResponse {
  /** What the headers were sent for. A script may have changed the page's address since. */
  url: string;
  status: number;
  redirects: Redirect[];
  headers: HeaderList;
  /** Repeats of a header were joined with commas before we saw them, as Firefox does. */
  headersJoined: boolean;
}

/** What the top document says of itself. */
export interface PageDocument {
  url: string;
  baseUrl: string;
  metas: { name: string; content: string }[];
  links: { rel: string; href: string; type: string; hreflang?: string; inHead: boolean }[];
  /** The content of a refresh meta tag. */
  refresh: string | null;
  /** What the page loads in order to show its content. */
  resources: { url: string; kind: 'script' | 'style' | 'data' }[];
  /** The canonicals of its HTML before any script ran, if the browser still had that. */
  servedCanonicals?: string[];
  /** Known only of served HTML. */
  hasScript?: boolean;
  hasInlineRsl: boolean;
  /** At least those JSON-LD blocks that mention `isAccessibleForFree`. */
  jsonLd: string[];
}

/** Null means "not seen", which never counts as "has none". */
export interface Page {
  response: PageResponse | null;
  document: PageDocument | null;
}

export const UNSEEN_PAGE: Page = { response: null, document: null };

export const blankDocument = (url: string): PageDocument => ({
  url,
  baseUrl: url,
  metas: [],
  links: [],
  refresh: null,
  resources: [],
  hasInlineRsl: false,
  jsonLd: [],
});
