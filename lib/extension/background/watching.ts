import pMap from 'p-map';
import browser from 'webextension-polyfill';
import { newWatch, type Watch } from '../../jobs/sites/records.ts';
import { DAY } from '../../net/snapshot/freshness.ts';
import { robotsUrl } from '../../net/snapshot/snapshot.ts';
import { pausesOf } from '../../settings/paused-sites.ts';
import type { Settings } from '../../settings/settings.ts';
import { scheduleWatching, WATCH_ALARM } from '../browser/watch-alarm.ts';
import { openWorkbench } from '../browser/workbench-links.ts';
import { workbenchDatabase } from '../storage/workbench-database.ts';
import { loadFetcher } from './load-fetcher.ts';
import type { Snapshots } from './snapshots.ts';

const AT_ONCE = 8;

const openHistory = (origin: string): void => void openWorkbench({ url: robotsUrl(origin) }, 'compare');

/** The API exists only once its permission is granted, so this is called again then. */
export function followNotifications(): void {
  if (browser.notifications?.onClicked.hasListener(openHistory) === false)
    browser.notifications.onClicked.addListener(openHistory);
}

export async function recheckWatched(snapshots: Snapshots, settings: Settings): Promise<void> {
  const { watches } = workbenchDatabase;
  const watched = await Promise.all(
    (await watches.keys()).map(async (origin) => (await watches.get(origin)) ?? newWatch(origin)),
  );
  await (watched.length > 0 ? scheduleWatching() : browser.alarms.clear(WATCH_ALARM));
  const due = watched.filter(
    ({ origin, checkedAt, problem }) =>
      (problem !== null || Date.now() - checkedAt >= DAY) && pausesOf(settings, new URL(origin)).length === 0,
  );
  async function recheck({ origin }: Watch): Promise<void> {
    const { snapshot } = await snapshots.get({ origin, isPrivate: false, force: true });
    await (await loadFetcher()).note(snapshot);
  }
  await pMap(due, (watch) => recheck(watch).catch(console.warn), { concurrency: AT_ONCE });
}
