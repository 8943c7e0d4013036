import type { fetcher } from './fetcher.ts';

type Fetcher = typeof fetcher;

declare const importScripts: (path: string) => void;

const SCRIPT = '/fetcher.js';
let loading: Promise<Fetcher> | undefined;

async function load(): Promise<Fetcher> {
  // Firefox runs the worker as a page. Chrome's service worker has no `import()`.
  if (import.meta.env.FIREFOX) {
    await new Promise((onload, onerror) =>
      document.head.append(Object.assign(document.createElement('script'), { src: SCRIPT, onload, onerror })),
    );
  } else importScripts(SCRIPT);
  return Reflect.get(globalThis, 'fetcher');
}

export function loadFetcher(): Promise<Fetcher> {
  loading ??= load();
  return loading;
}

/** A service worker may later load only the scripts that it loaded while it was being installed. */
export const keepFetcherOnInstall = (): void => addEventListener('install', loadFetcher);
