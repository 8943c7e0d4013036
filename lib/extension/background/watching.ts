import browser from 'webextension-polyfill';
import { pausesOf } from '../../settings/paused-sites.ts';
import type { Settings } from '../../settings/settings.ts';
import { DAY } from '../../snapshot/freshness.ts';
import { scheduleWatching, WATCH_ALARM } from '../browser/watch-alarm.ts';
import { historyStore, recordVersion } from '../storage/history-store.ts';
import type { Snapshots } from './snapshots.ts';

export async function recheckWatched(snapshots: Snapshots, settings: Settings): Promise<void> {
  const watched = await historyStore.watched();
  await (watched.length > 0 ? scheduleWatching() : browser.alarms.clear(WATCH_ALARM));
  for (const { origin, checkedAt, problem } of watched) {
    const isDue = problem !== null || Date.now() - checkedAt >= DAY;
    if (!isDue || pausesOf(settings, new URL(origin)).length > 0) continue;
    await recordVersion((await snapshots.get({ origin, isPrivate: false, force: true })).snapshot);
  }
}
