// One page in a frame. Our fetcher cannot answer its requests, so each is judged first and then allowed by a rule.

import type { WebRequest } from 'webextension-polyfill';
import { withoutFragment } from '../../base/url/parse.ts';
import type { PageState } from '../../jobs/check/render/in-page.ts';
import type { OpenPage, PageRequests, ScriptRequest } from '../../jobs/check/render/renderer.ts';
import { browser } from '../api.ts';
import type { FrameMessage } from '../injected/in-frame.ts';
import { FRAME_CHANNEL } from '../injected/in-frame.ts';
import type { FrameRules } from './frame-rules.ts';
import { setFrameRules } from './frame-rules.ts';

/** A script that was not known is blocked, judged, and allowed when the page is loaded again. */
const MOST_ROUNDS = 10;
const KINDS: Record<string, ScriptRequest['kind'] | undefined> = {
  script: 'script',
  stylesheet: 'style',
  xmlhttprequest: 'data',
};
const ALL_SITES = { urls: ['http://*/*', 'https://*/*'] };

type Details = Pick<
  WebRequest.OnCompletedDetailsType,
  'url' | 'type' | 'method' | 'tabId' | 'frameId' | 'requestId' | 'initiator'
> & { statusCode?: number; error?: string };

interface Offscreen {
  createDocument(options: { url: string; reasons: string[]; justification: string }): Promise<void>;
  closeDocument(): Promise<void>;
}
const offscreen = (): Offscreen => (browser as unknown as { offscreen: Offscreen }).offscreen;
const closeDocument = (): Promise<void> =>
  offscreen()
    .closeDocument()
    .catch(() => {});

/** `scripts` are those that the page is likely to load. It is left with those that it did. */
export function openFrame(
  url: string,
  requests: PageRequests,
  scripts: Map<string, ScriptRequest>,
): OpenPage {
  const channel = new BroadcastChannel(FRAME_CHANNEL);
  /** The looks at the page that await its answer. */
  const looks = new Map<number, (state: PageState) => void>();
  // Each of these four is about one round, which is one load of the page.
  const judged = new Set<string>();
  const used = new Set<string>();
  /** The page's own `fetch` and XHR calls that are under way. */
  const asked = new Map<number, ScriptRequest>();
  /** The browser's ids of the scripts and styles that are under way. */
  const inFlight = new Set<string>();
  let rounds = 0;
  /** Requests that wait for robots.txt or their turn. */
  let judging = 0;
  let needsRound = false;
  let hasStarted = false;
  let hasFailed = false;
  let isClosed = false;
  let rules: Promise<FrameRules> | undefined;

  async function admit(request: ScriptRequest): Promise<boolean> {
    judged.add(request.url);
    const isAdmitted = await requests.admit(request).catch(() => false);
    if (isAdmitted && !isClosed)
      await (await rules)?.allow(request.url, request.method).catch(() => requests.ended(request, null));
    return isAdmitted;
  }

  /** For a request that the browser will send when it likes, and that the page does not wait for yet. */
  async function admitAhead(request: ScriptRequest): Promise<boolean> {
    judging++;
    const isAdmitted = await admit(request);
    requests.ended(request, 0);
    judging--;
    return isAdmitted;
  }

  async function load(): Promise<void> {
    [needsRound, hasStarted] = [false, false];
    rounds++;
    await closeDocument();
    for (const request of asked.values()) requests.ended(request, 0);
    for (const set of [asked, inFlight, judged, used]) set.clear();
    rules = setFrameRules(url);
    await rules;
    await Promise.all([{ url, kind: 'data', method: 'GET' } as const, ...scripts.values()].map(admitAhead));
    if (isClosed) return;
    await offscreen().createDocument({
      url: `/renderer.html?${new URLSearchParams({ url })}`,
      reasons: ['IFRAME_SCRIPTING'],
      justification: 'Renders a page as a crawler would, apart from the user’s cookies and storage.',
    });
  }
  const loadOrFail = (): Promise<void> =>
    load().catch(() => {
      hasFailed = true;
    });
  let loading = loadOrFail();

  const isOfPage = ({ tabId, frameId, initiator }: Details): boolean =>
    tabId === -1 && frameId > 0 && initiator !== location.origin;
  function onStart(details: Details): void {
    if (isOfPage(details) && KINDS[details.type] && details.type !== 'xmlhttprequest')
      inFlight.add(details.requestId);
  }
  async function onEnd(details: Details): Promise<void> {
    const { type, method, statusCode = null, error = '' } = details;
    if (type === 'sub_frame' && details.initiator === location.origin && error && !error.includes('ABORTED'))
      hasFailed = true;
    const [kind, wasAwaited] = [KINDS[type], inFlight.delete(details.requestId)];
    if (!kind || !isOfPage(details) || method === 'OPTIONS') return;
    const request = { url: withoutFragment(details.url), kind, method };
    used.add(request.url);
    if (!error.includes('BLOCKED_BY_CLIENT'))
      return void (wasAwaited && !error.includes('ABORTED') && requests.ended(request, statusCode));
    if (judged.has(request.url) || !(await admitAhead(request))) return;
    scripts.set(request.url, request);
    needsRound = rounds < MOST_ROUNDS;
    if (!needsRound) requests.ended(request, null);
  }
  browser.webRequest.onBeforeRequest.addListener(onStart, ALL_SITES);
  browser.webRequest.onCompleted.addListener(onEnd, ALL_SITES);
  browser.webRequest.onErrorOccurred.addListener(onEnd, ALL_SITES);

  // The page can send such messages too. They reach nothing but its own requests and its own reading.
  channel.onmessage = async ({ data }: MessageEvent<FrameMessage | null>) => {
    if (data?.type === 'started') hasStarted = true;
    if (data?.type === 'state') looks.get(data.id)?.(data.state);
    const ended = data?.type === 'done' && asked.get(data.id);
    if (ended && asked.delete(data.id)) requests.ended(ended, data.status);
    if (data?.type !== 'ask') return;
    const [request, round] = [
      { url: withoutFragment(String(data.url)), method: String(data.method), kind: 'data' as const },
      rounds,
    ];
    const isAdmitted = await admit(request);
    if (round !== rounds || isClosed) return requests.ended(request, 0);
    if (isAdmitted) asked.set(data.id, request);
    channel.postMessage({ type: 'answer', id: data.id } satisfies FrameMessage);
  };

  return {
    async look(wantsHtml) {
      if (hasFailed) throw new Error('The frame did not load.');
      if (needsRound && judging + inFlight.size === 0) loading = loadOrFail();
      if (!hasStarted) return null;
      const id = Math.random();
      const answer = new Promise<PageState>((resolve) => looks.set(id, resolve));
      channel.postMessage({ type: 'look', id, wantsHtml } satisfies FrameMessage);
      const state = await answer;
      return !wantsHtml && (needsRound || judging + inFlight.size > 0) ? null : state;
    },
    async close() {
      isClosed = true;
      channel.close();
      browser.webRequest.onBeforeRequest.removeListener(onStart);
      browser.webRequest.onCompleted.removeListener(onEnd);
      browser.webRequest.onErrorOccurred.removeListener(onEnd);
      for (const each of scripts.keys()) if (!used.has(each)) scripts.delete(each);
      await loading;
      await closeDocument();
    },
  };
}
