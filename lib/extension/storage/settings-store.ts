import browser, { type Storage } from 'webextension-polyfill';
import type { SettingsClient } from '../../client/pages.ts';
import { checkSettings, readStoredSettings, settingsRecord } from '../../settings/format.ts';
import { inTurn } from './in-turn.ts';

const KEY = 'settings';

export const settingsStore: SettingsClient = {
  load: async () => readStoredSettings((await browser.storage.local.get(KEY))[KEY]),

  // The lock keeps two quick changes, or two open pages, from overwriting each other.
  update: (change) =>
    inTurn(KEY, async () => {
      const current = await settingsStore.load();
      await browser.storage.local.set({
        [KEY]: settingsRecord(checkSettings({ ...current, ...change(current) })),
      });
    }),

  subscribe(listener) {
    const onChanged = (changes: Record<string, Storage.StorageChange>): void => {
      if (KEY in changes) listener(readStoredSettings(changes[KEY]?.newValue));
    };
    browser.storage.local.onChanged.addListener(onChanged);
    return () => browser.storage.local.onChanged.removeListener(onChanged);
  },
};
