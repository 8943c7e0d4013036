import browser from 'webextension-polyfill';
import { pausesOf } from '../../settings/paused-sites.ts';
import type { Settings } from '../../settings/settings.ts';
import { DAY } from '../../snapshot/freshness.ts';
import { robotsUrl } from '../../snapshot/snapshot.ts';
import { scheduleWatching, WATCH_ALARM } from '../browser/watch-alarm.ts';
import { openWorkbench } from '../browser/workbench-links.ts';
import { historyStore } from '../storage/history-store.ts';
import { loadFetcher } from './load-fetcher.ts';
import type { Snapshots } from './snapshots.ts';

const openHistory = (origin: string): void => openWorkbench({ url: robotsUrl(origin) }, 'watch');

/** The API exists only once its permission is granted, so this is called again then. */
export function followNotifications(): void {
  if (browser.notifications?.onClicked.hasListener(openHistory) === false)
    browser.notifications.onClicked.addListener(openHistory);
}

export async function recheckWatched(snapshots: Snapshots, settings: Settings): Promise<void> {
  const watched = await historyStore.watched();
  await (watched.length > 0 ? scheduleWatching() : browser.alarms.clear(WATCH_ALARM));
  const due = watched.filter(
    ({ origin, checkedAt, problem }) =>
      (problem !== null || Date.now() - checkedAt >= DAY) && pausesOf(settings, new URL(origin)).length === 0,
  );
  if (due.length === 0) return;
  await (await loadFetcher()).recheck(
    due.map(({ origin }) => origin),
    async (origin) => (await snapshots.get({ origin, isPrivate: false, force: true })).snapshot,
  );
}
