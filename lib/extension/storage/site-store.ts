import { formatNumber } from '../../base/text/phrases.ts';
import type { SiteStore } from '../../client/workbench.ts';
import { NO_URLS, URL_SET_FORMAT } from '../../jobs/inputs/url-set.ts';
import { NO_POLICY, POLICY_FORMAT } from '../../jobs/policy/stored-policy.ts';
import { MOST_SITES, packSite, readSite, UNCHECKED } from '../../jobs/sites/site-record.ts';
import { historyStore } from './history-store.ts';
import { recordCheck } from './site-checks.ts';
import { workbenchDatabase } from './workbench-database.ts';

const POLICY_KEY = 'policy';

export const siteStore: SiteStore = {
  async all() {
    const { store } = (await workbenchDatabase()).transaction('sites');
    const [origins, records] = await Promise.all([store.getAllKeys(), store.getAll()]);
    return new Map(origins.map((origin, index) => [origin, readSite(records[index]) ?? UNCHECKED]));
  },
  async add(origins) {
    const { store, done } = (await workbenchDatabase()).transaction('sites', 'readwrite');
    const known = new Set(await store.getAllKeys());
    const added = origins.filter((origin) => !known.has(origin));
    if (known.size + added.length > MOST_SITES)
      throw new Error(`Nothing was added: the table holds at most ${formatNumber(MOST_SITES)} sites.`);
    await Promise.all([done, ...added.map((origin) => store.put(packSite(UNCHECKED), origin))]);
  },
  record: recordCheck,
  async remove(origin) {
    const database = await workbenchDatabase();
    await Promise.all([
      database.delete('sites', origin),
      database.delete('urls', origin),
      database.delete('drafts', origin),
      historyStore.unwatch(origin),
    ]);
  },
  urls: async (origin) =>
    URL_SET_FORMAT.read(await (await workbenchDatabase()).get('urls', origin)) ?? NO_URLS,
  async saveUrls(origin, set) {
    const database = await workbenchDatabase();
    await (set.urls.length === 0
      ? database.delete('urls', origin)
      : database.put('urls', URL_SET_FORMAT.stamp(set), origin));
  },
  policy: async () =>
    POLICY_FORMAT.read(await (await workbenchDatabase()).get('policy', POLICY_KEY)) ?? NO_POLICY,
  savePolicy: async (policy) =>
    void (await (await workbenchDatabase()).put('policy', POLICY_FORMAT.stamp(policy), POLICY_KEY)),
};
