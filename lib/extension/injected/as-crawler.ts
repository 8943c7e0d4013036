// These functions are copied into a crawler's tab and run there, so each may use only its own body.

/** Runs among the page's own scripts, which the rules for requests do not reach. */
export function hideVisitor(userAgent: string): void {
  const define = (owner: object, name: string, value: unknown): unknown =>
    Object.defineProperty(owner, name, { configurable: true, get: () => value, set() {} });
  const items = new Map<string, string>();
  define(navigator, 'userAgent', userAgent);
  define(document, 'cookie', '');
  define(window, 'localStorage', {
    getItem: (key: string) => items.get(key) ?? null,
    setItem: (key: string, value: unknown) => void items.set(key, String(value)),
    removeItem: (key: string) => void items.delete(key),
    clear: () => items.clear(),
    key: () => null,
    length: 0,
  });
}

export const hasServiceWorker = (): boolean => {
  try {
    return Boolean(navigator.serviceWorker?.controller);
  } catch {
    // A page whose scripts are stopped may not ask.
    return false;
  }
};

/** The bar lies outside the body, in a closed shadow tree, and so is no part of the page's text. */
export function showBar(text: string, isWarning: boolean): void {
  const ID = 'robots-inspector-bar';
  const host = Object.assign(document.createElement('div'), { id: ID, role: 'status', ariaLabel: text });
  const bar = Object.assign(document.createElement('div'), { textContent: text });
  bar.style.cssText = `all: initial; position: fixed; inset: auto 0 0; z-index: 2147483647; padding: 9px 16px;
    background: ${isWarning ? '#8f4a00' : '#2f3d9a'}; color: #fff; font: 500 14px/1.4 system-ui, sans-serif; text-align: center`;
  host.attachShadow({ mode: 'closed' }).append(bar);
  document.getElementById(ID)?.remove();
  document.documentElement.append(host);
}

// biome-ignore lint/performance/useDomNodeTextContent: only the text on screen counts
export const textLength = (): number => document.body?.innerText.length ?? 0;
