import { type ReadonlySignal, type Signal, signal } from '@preact/signals';
import { diagnose } from '../answers/diagnosis/diagnose.ts';
import type { Diagnosis } from '../answers/diagnosis/types.ts';
import type { Baseline } from '../answers/site/baseline.ts';
import { baselineOf, expectedBy } from '../answers/site/baseline.ts';
import type { Intent } from '../answers/site/evidence.ts';
import { judgePages } from '../answers/site/judge.ts';
import { formatNumber, messageOf } from '../base/text/phrases.ts';
import { originOf } from '../base/url/parse.ts';
import { crawlerNamed } from '../engine/crawlers/lookup.ts';
import type { ReadingName } from '../engine/robots/types.ts';
import { addUrl } from '../jobs/check/crawl.ts';
import { judgeBesideGoogle, pagesWithReason } from '../jobs/check/google.ts';
import type { PageRequest } from '../jobs/check/page-check.ts';
import { checkPage } from '../jobs/check/page-check.ts';
import { listPlan, PAGE_PLAN, sitePlan } from '../jobs/check/plan.ts';
import { renderLoader } from '../jobs/check/render/loader.ts';
import type { Renderer, RenderMode } from '../jobs/check/render/renderer.ts';
import type { Ending } from '../jobs/check/run.ts';
import { runCheck } from '../jobs/check/run.ts';
import { createVisitor, disguiseOf } from '../jobs/check/visitor.ts';
import type { OpenedSite } from '../jobs/drafts/open.ts';
import { googleReasons } from '../jobs/inputs/search-console.ts';
import type { UrlSet } from '../jobs/inputs/url-set.ts';
import { weightOf } from '../jobs/inputs/weight.ts';
import type { Saved } from '../jobs/sites/records.ts';
import { describeFailure } from '../net/fetch/failure-wording.ts';
import type { Network } from '../net/fetch/transport.ts';
import { NO_SITE } from '../net/snapshot/snapshot.ts';
import type { DiagnosedCheck, JudgeBy } from './judged-check.ts';
import { diagnoseCheck, followCheck } from './judged-check.ts';
import { isWholeSite, outdoneBy } from './kept-checks.ts';
import type { Done } from './live.ts';
import { endAll } from './live.ts';
import type { SavedCheck } from './saved-check.ts';
import { eraseCheck, loadChecks, newCheck, saveCheck } from './saved-check.ts';

export const MOST_CHECKED = 25_000;
const SAVE_EVERY_MS = 1000;

export interface CheckState {
  /** The site's and the list's, the oldest first. Their crawls grow in place, and each new state tells that one has. */
  checks: SavedCheck[];
  shown: SavedCheck | null;
  isLoaded: boolean;
  /** What it is waiting for, or ''. Null unless it runs in this tab. */
  activity: string | null;
  /** Why it has stopped, or is not saved. */
  problem: string | null;
}

/** What a check needs from the rest of the workbench, each time that it runs. */
export interface CheckContext {
  network: Network;
  reading: ReadingName | null;
  /** The user's own URLs, which are checked too. */
  list: UrlSet;
  /** What the policy says of the site's pages. */
  intent: Intent;
  renderer: Renderer;
}

/** The checks of one site's pages. They are saved as they go, and other tabs follow them. */
export interface CheckStore {
  state: ReadonlySignal<CheckState>;
  judged: ReadonlySignal<DiagnosedCheck | null>;
  /** The site's URLs that the shown check has found. */
  found: ReadonlySignal<UrlSet>;
  judgeBy: Signal<JudgeBy>;
  begin(plan: { isWholeSite: boolean; token: string; render?: RenderMode }): Promise<void>;
  resume(render?: RenderMode): Promise<void>;
  pause(): void;
  show(startedAt: number): void;
  forget(): Promise<Done>;
  /** The full check of one page, which also asks as the crawler. */
  checkFully(
    url: string,
    token: string,
    signal: AbortSignal,
    onProgress: PageRequest['onProgress'],
  ): Promise<Diagnosis>;
  start(): () => void;
}

const describeEnding = (ending: Ending): string | null =>
  typeof ending !== 'string'
    ? `The check has stopped: ${describeFailure(ending)}. You can resume it later.`
    : ending === 'page_limit'
      ? `A check fetches at most ${formatNumber(MOST_CHECKED)} pages and sitemaps. The command’s audit goes further.`
      : null;

export function createCheckStore(
  saved: Saved,
  { origin, isPrivate }: OpenedSite,
  context: () => CheckContext,
): CheckStore {
  const { clock } = context().network;
  const state = signal<CheckState>({
    checks: [],
    shown: null,
    isLoaded: isPrivate,
    activity: null,
    problem: null,
  });
  const judgeBy = signal<JudgeBy>({ reading: null });
  const { judged, found, start: startJudging } = followCheck(state, judgeBy, clock);
  const change = (some: Partial<CheckState>): void => {
    state.value = { ...state.value, ...some };
  };
  let running: AbortController | null = null;
  let lastTurn: Promise<unknown> = Promise.resolve();

  /** Loads and runs take turns, since each changes the crawls. */
  function inTurn(work: () => Promise<void>): Promise<void> {
    const turn = lastTurn
      .then(work)
      .catch((error) => change({ problem: messageOf(error), isLoaded: true, activity: null }));
    lastTurn = turn;
    return turn;
  }

  async function drop(doomed: SavedCheck[]): Promise<void> {
    if (!isPrivate) for (const check of doomed) await eraseCheck(saved, origin, check);
    const { checks, shown } = state.value;
    const left = checks.filter((check) => !doomed.includes(check));
    change({ checks: left, shown: shown && left.includes(shown) ? shown : (left.at(-1) ?? null) });
  }

  const add = (check: SavedCheck): void =>
    change({
      checks: [...new Set([...state.value.checks, check])].sort((a, b) => a.startedAt - b.startedAt),
      shown: check,
    });

  async function crawlOn(check: SavedCheck, render: RenderMode, stop: AbortController): Promise<void> {
    const [{ crawl }, { network, reading, list, intent, renderer }] = [check, context()];
    const rendering = renderLoader(renderer, render);
    for (const url of list.urls) {
      const id = originOf(url) === NO_SITE ? undefined : addUrl(crawl, url);
      if (id !== undefined) crawl.given.add(id);
    }
    let [saving, savedAt, isSaved] = [Promise.resolve(), clock.now(), true];
    function save(): Promise<void> {
      savedAt = clock.now();
      saving = saving
        .then(() => (isPrivate ? undefined : saveCheck(saved, origin, check)))
        .catch((error) => {
          change({ problem: `The check was paused, since it could not be saved. ${messageOf(error)}` });
          isSaved = false;
          stop.abort();
        });
      return saving;
    }
    const crawlers = [crawlerNamed(check.token)];
    const onActivity = (activity: string): void => change({ activity });
    const visitor = createVisitor({
      network,
      crawlers,
      reading,
      signal: stop.signal,
      rate: 'usual',
      onWait: onActivity,
    });
    add(check);
    change({ activity: '', problem: null });
    await save();
    const plan = (crawl.home ? sitePlan : listPlan)(
      MOST_CHECKED - crawl.visits.filter((visit) => visit?.served).length,
    );
    const ending = await runCheck(crawl, plan, {
      visitor,
      crawlers,
      reading,
      namedBy: list.origins,
      rendering,
      moreUrls: { expected: expectedBy({ ...intent, baseline: check.baseline }, origin) },
      onActivity,
      onVisit(id) {
        check.unsaved.push(id);
        // Each save writes the baseline again.
        if (clock.now() - savedAt >= Math.max(SAVE_EVERY_MS, (check.baseline?.pages.size ?? 0) / 4)) save();
        onActivity('');
      },
    }).finally(save);
    if (isSaved)
      await drop(outdoneBy(check, state.value.checks, ending === 'done' || ending === 'page_limit'));
    const hasShells = crawl.visits.some((visit) => visit?.served?.isShell && !visit.served.rendering);
    change({
      activity: null,
      problem: describeEnding(ending) ?? state.value.problem ?? ((hasShells && rendering?.whyNot()) || null),
    });
  }

  function run(render: RenderMode, prepare: () => Promise<SavedCheck | null>): Promise<void> {
    running?.abort();
    const stop = new AbortController();
    running = stop;
    return inTurn(async () => {
      const check = stop.signal.aborted ? null : await prepare();
      if (check) await crawlOn(check, render, stop);
    });
  }

  /** What the earlier check of this kind found. Of two, the first is the one that was worth having. */
  async function baselineFor(wholeSite: boolean, token: string): Promise<Baseline | null> {
    const earlier = state.value.checks.find(
      (each) => isWholeSite(each) === wholeSite && each.token === token,
    );
    if (!earlier) return null;
    // By the same evidence as it was shown with, or what that explains would count as fixed.
    const { reading, intent, list } = context();
    const [{ site }, weight] = [await diagnoseCheck(earlier, { reading }, clock), weightOf(list)];
    const reasons = googleReasons(list);
    const { retired } = judgeBesideGoogle(pagesWithReason(site.pages, reasons), reasons, weight);
    const { rows, findings } = judgePages(site, { ...intent, weight, retired, baseline: earlier.baseline });
    return baselineOf(rows, findings);
  }

  let isReloadDue = false;
  function reload(): void {
    if (isPrivate || isReloadDue) return;
    isReloadDue = true;
    inTurn(async () => {
      isReloadDue = false;
      const { checks: known, shown } = state.value;
      // What could not be saved is still shown.
      const checks = [
        ...(await loadChecks(saved, origin, known)),
        ...known.filter(({ stored }) => stored.parts === 0),
      ];
      const isLatestShown = !shown || shown === known.at(-1);
      const same = checks.find(({ startedAt }) => startedAt === shown?.startedAt);
      change({ checks, shown: (isLatestShown ? null : same) ?? checks.at(-1) ?? null, isLoaded: true });
    });
  }

  return {
    state,
    judged,
    found,
    judgeBy,
    begin: ({ isWholeSite: wholeSite, token, render = 'auto' }) =>
      run(render, async () => {
        const startedAt = Math.max(clock.now(), (state.value.checks.at(-1)?.startedAt ?? 0) + 1);
        const check = newCheck(
          { startedAt, token, baseline: await baselineFor(wholeSite, token) },
          wholeSite ? `${origin}/` : null,
        );
        if (check.crawl.home) addUrl(check.crawl, check.crawl.home);
        return check;
      }),
    resume: (render = 'auto') => run(render, async () => state.value.shown),
    pause: () => running?.abort(),
    show: (startedAt) =>
      change({
        shown: state.value.checks.find((check) => check.startedAt === startedAt) ?? null,
        problem: null,
      }),
    async forget() {
      const { shown } = state.value;
      running?.abort();
      await inTurn(() => drop(shown ? [shown] : []).then(() => change({ problem: null })));
      const undo = (check: SavedCheck): Promise<void> =>
        inTurn(async () => {
          add(check);
          if (!isPrivate) await saveCheck(saved, origin, check);
        });
      return { message: 'The check is forgotten.', undo: shown ? () => undo(shown) : undefined };
    },
    async checkFully(url, token, stopped, onProgress) {
      const [{ network, reading, list, renderer }, crawler] = [context(), crawlerNamed(token)];
      const judging = { crawlers: [crawler], reading };
      const result = await checkPage(url, PAGE_PLAN, {
        ...judging,
        visitor: createVisitor({ ...judging, network, signal: stopped }),
        disguises: disguiseOf(crawler),
        rendering: renderLoader(renderer, 'auto'),
        namedBy: new Map([...found.value.origins, ...list.origins]),
        onProgress,
      });
      return diagnose({ url, reading, now: clock.now(), ...result }, crawler);
    },
    start() {
      reload();
      return endAll(
        saved.checks.subscribe((changed) => changed === origin && reload()),
        startJudging(),
        () => running?.abort(),
      );
    },
  };
}
