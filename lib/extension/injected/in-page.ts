// These functions are copied into a page and run there, so each may use only its own body.
import type { PageLinkTarget } from '../../client/pages.ts';
import type { PageDocument } from '../../signals/page.ts';

/**
 * Reads the top document's tags, and from then on notifies the worker whenever they change. The signal
 * is an empty connection, so the page's process never sends the worker anything to act on.
 */
export async function readDocument(portName: string): Promise<PageDocument> {
  const MOST = 500;
  const all = (selector: string): Element[] => [...document.querySelectorAll(selector)].slice(0, MOST);
  const attribute = (element: Element, name: string): string =>
    (element.getAttribute(name) ?? '').slice(0, 4096);
  const CANONICAL = 'link[rel~="canonical" i]';
  const tags = (): Pick<PageDocument, 'metas' | 'links'> => ({
    metas: all('meta[name][content]').map((meta) => ({
      name: attribute(meta, 'name'),
      content: attribute(meta, 'content'),
    })),
    links: all(`${CANONICAL}, link[rel~="license" i], link[rel~="alternate" i][hreflang]`).map((link) => ({
      rel: attribute(link, 'rel'),
      href: attribute(link, 'href'),
      type: attribute(link, 'type'),
      hreflang: attribute(link, 'hreflang'),
      inHead: link.closest('head') !== null,
    })),
  });

  const scope = globalThis as {
    lastTags?: string;
    served?: Promise<string[] | undefined>;
    chrome?: { runtime: { connect(info: object): void } };
  };
  if (scope.lastTags === undefined) {
    let isDue = false;
    const observer = new MutationObserver(() => {
      if (isDue) return;
      isDue = true;
      setTimeout(() => {
        isDue = false;
        if (scope.lastTags === JSON.stringify(tags())) return;
        try {
          scope.chrome?.runtime.connect({ name: portName });
        } catch {
          // The extension was updated or removed.
          observer.disconnect();
        }
      }, 200);
    });
    observer.observe(document, {
      subtree: true,
      childList: true,
      attributeFilter: ['name', 'content', 'href', 'rel'],
    });
  }

  // The browser's cache gives the HTML as it was served, without a request. A service worker might make one.
  const base = document.baseURI.replace(/^(\w+:\/\/)[^/]*@/, '$1');
  async function servedCanonicals(): Promise<string[] | undefined> {
    const response = await fetch(location.origin + location.pathname + location.search, {
      cache: 'only-if-cached',
      mode: 'same-origin',
    });
    if (!response.ok) return undefined;
    const head = (await response.text()).slice(0, 500_000).split(/<\/head/i, 1)[0] as string;
    const links = (head.match(/<!--.*?-->|<script.*?<\/script|<link\s[^<>]*>/gis) ?? []).filter((tag) =>
      /^<link[^>]*\srel\s*=\s*["']?canonical/i.test(tag),
    );
    return links.map((tag) => {
      const href = /\shref\s*=\s*(?:"([^"]*)|'([^']*)|([^\s>]*))/i.exec(tag)?.slice(1).join('') ?? '';
      const decoded = href.replace(/&(?:amp|#(x[\da-f]+|\d+));/gi, (_, code) =>
        code ? String.fromCodePoint(Number(`0${code}`)) : '&',
      );
      return new URL(decoded, base).href.split('#', 1)[0] as string;
    });
  }
  if (document.readyState !== 'loading' && all(CANONICAL).length > 0 && !navigator.serviceWorker?.controller)
    scope.served ??= servedCanonicals().catch(() => undefined);
  const served = await scope.served;

  const kinds: Record<string, 'script' | 'data'> = {
    script: 'script',
    fetch: 'data',
    xmlhttprequest: 'data',
  };
  const resources = new Map<string, PageDocument['resources'][number]['kind'] | undefined>([
    ...(performance.getEntriesByType('resource') as PerformanceResourceTiming[]).map(
      ({ name, initiatorType }) => [name, kinds[initiatorType]] as const,
    ),
    ...all('script[src]').map((script) => [(script as HTMLScriptElement).src, 'script'] as const),
    ...all('link[rel~="stylesheet" i][href]').map(
      (link) => [(link as HTMLLinkElement).href, 'style'] as const,
    ),
  ]);
  scope.lastTags = JSON.stringify(tags());
  return {
    url: location.href,
    baseUrl: base,
    ...tags(),
    refresh: all('meta[http-equiv="refresh" i]').map((meta) => attribute(meta, 'content'))[0] ?? null,
    resources: [...resources]
      .flatMap(([url, kind]) =>
        kind && url.startsWith('http') && url.length <= 8192
          ? [{ url: url.replace(/^(\w+:\/\/)[^/]*@/, '$1'), kind }]
          : [],
      )
      .slice(0, MOST),
    servedCanonicals: served,
    hasInlineRsl: all('script[type="application/rsl+xml" i]').length > 0,
    jsonLd: all('script[type="application/ld+json" i]')
      .map((script) => script.textContent ?? '')
      .filter((text) => text.length < 1e6 && text.includes('isAccessibleForFree')),
  };
}

// biome-ignore lint/performance/useDomNodeTextContent: only the text on screen counts
export const readText = (): string => document.body?.innerText.slice(0, 20_000) ?? '';

export function listLinks(): PageLinkTarget[] {
  const links = [...document.links];
  // Kept so that labels reach the same elements, even if the page changes meanwhile.
  Object.assign(globalThis, { listedLinks: links });
  return links.map(({ href, rel }) => ({ url: href, rel }));
}

export function labelLinks(attribute: string, labels: (string | null)[]): void {
  for (const link of document.querySelectorAll(`[${attribute}]`)) link.removeAttribute(attribute);
  const { listedLinks = [] } = globalThis as { listedLinks?: Element[] };
  labels.forEach((label, index) => {
    if (label) listedLinks[index]?.setAttribute(attribute, label);
  });
}

export const listLabels = (attribute: string): string[] =>
  [...document.querySelectorAll(`[${attribute}]`)].map((link) => link.getAttribute(attribute) ?? '');

/** What rendering the page takes: the scripts, styles and images in its markup, and all that it loaded. */
export function listResources(): string[] {
  const elements = document.querySelectorAll<HTMLImageElement & HTMLLinkElement>(
    'script[src], img[src], link[rel~="stylesheet" i][href]',
  );
  const loaded = (performance.getEntriesByType('resource') as PerformanceResourceTiming[]).filter(
    ({ initiatorType }) => ['script', 'link', 'css', 'img'].includes(initiatorType),
  );
  const urls = [
    ...[...elements].map((element) => element.src ?? element.href),
    ...loaded.map(({ name }) => name),
  ];
  return [...new Set(urls)].filter((url) => url.startsWith('http'));
}

/** A request with the page's own login. Null if it fails. */
export async function fetchAsPage(
  url: string,
  init: RequestInit,
  most: number,
): Promise<{ status: number; headers: [string, string][]; body: number[] } | null> {
  const response = await fetch(url, init).catch(() => null);
  if (!response || response.type === 'opaqueredirect') return null;
  const body: number[] = [];
  const reader = response.body?.getReader();
  for (let part = await reader?.read(); part?.value && body.length < most; part = await reader?.read())
    for (const byte of part.value) body.push(byte);
  reader?.cancel();
  const headers: [string, string][] = [];
  response.headers.forEach((value, name) => void headers.push([name, value]));
  return { status: response.status, headers, body };
}
