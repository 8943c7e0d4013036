import browser from 'webextension-polyfill';

export const WATCH_ALARM = 'watch';

/** Hourly, because the browser may be closed when a check falls due. */
export const scheduleWatching = async (): Promise<void> =>
  browser.alarms.create(WATCH_ALARM, { periodInMinutes: 60 });
