// These functions are copied into a page and run there, so each may use only its own body.
import type { PageLinkTarget } from '../../client/pages.ts';
import type { PageDocument } from '../../signals/page.ts';

/**
 * Reads the top document's tags, and from then on notifies the worker whenever they change. The signal
 * is an empty connection, so the page's process never sends the worker anything to act on.
 */
export function readDocument(portName: string): PageDocument {
  const MOST = 500;
  const all = (selector: string): Element[] => [...document.querySelectorAll(selector)].slice(0, MOST);
  const attribute = (element: Element, name: string): string =>
    (element.getAttribute(name) ?? '').slice(0, 4096);
  const metas = (): PageDocument['metas'] =>
    all('meta[name][content]').map((meta) => ({
      name: attribute(meta, 'name'),
      content: attribute(meta, 'content'),
    }));

  const scope = globalThis as { lastMetas?: string; chrome?: { runtime: { connect(info: object): void } } };
  if (scope.lastMetas === undefined) {
    let isDue = false;
    const observer = new MutationObserver(() => {
      if (isDue) return;
      isDue = true;
      setTimeout(() => {
        isDue = false;
        if (scope.lastMetas === JSON.stringify(metas())) return;
        try {
          scope.chrome?.runtime.connect({ name: portName });
        } catch {
          // The extension was updated or removed.
          observer.disconnect();
        }
      }, 200);
    });
    observer.observe(document, { subtree: true, childList: true, attributeFilter: ['name', 'content'] });
  }
  scope.lastMetas = JSON.stringify(metas());

  return {
    url: location.href,
    baseUrl: document.baseURI,
    metas: metas(),
    links: all('link[rel~="canonical" i], link[rel~="license" i]').map((link) => ({
      rel: attribute(link, 'rel'),
      href: attribute(link, 'href'),
      type: attribute(link, 'type'),
      inHead: link.closest('head') !== null,
    })),
    hasInlineRsl: all('script[type="application/rsl+xml" i]').length > 0,
    jsonLd: all('script[type="application/ld+json" i]')
      .map((script) => script.textContent ?? '')
      .filter((text) => text.length < 1e6 && text.includes('isAccessibleForFree')),
  };
}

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
