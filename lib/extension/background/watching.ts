import pMap from 'p-map';
import browser from 'webextension-polyfill';
import type { Watch } from '../../history/records.ts';
import { newsOf } from '../../history/site-record.ts';
import { pausesOf } from '../../settings/paused-sites.ts';
import type { Settings } from '../../settings/settings.ts';
import { DAY } from '../../snapshot/freshness.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { robotsUrl } from '../../snapshot/snapshot.ts';
import { visible } from '../../text/visible.ts';
import { scheduleWatching, WATCH_ALARM } from '../browser/watch-alarm.ts';
import { openWorkbench } from '../browser/workbench-links.ts';
import { historyStore, recordVersion } from '../storage/history-store.ts';
import { recordCheck } from '../storage/site-checks.ts';
import type { Snapshots } from './snapshots.ts';

const AT_ONCE = 8;

/** Keeps what a fetch gave for a listed or watched site, and tells the user if a verdict or an AI signal has changed. */
export async function noteFetch(snapshot: Snapshot): Promise<void> {
  await recordCheck(snapshot);
  const news = newsOf(await recordVersion(snapshot), snapshot);
  if (!news || !(await browser.permissions.contains({ permissions: ['notifications'] }))) return;
  await browser.notifications.create(snapshot.origin, {
    type: 'basic',
    iconUrl: browser.runtime.getURL('icon/128.png'),
    title: `robots.txt has changed on ${new URL(snapshot.origin).host}`,
    // Some desktops read markup in a notification.
    message: visible(news).replace(/[<>]/g, (sign) => (sign === '<' ? '‹' : '›')),
  });
}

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
  const recheck = async ({ origin }: Watch): Promise<void> =>
    noteFetch((await snapshots.get({ origin, isPrivate: false, force: true })).snapshot);
  await pMap(due, (watch) => recheck(watch).catch(console.warn), { concurrency: AT_ONCE });
}
