import type { DraftRecord, DraftStore } from '../../jobs/drafts/records.ts';
import { DRAFT_FORMAT } from '../../jobs/drafts/records.ts';
import { inTurn } from './in-turn.ts';
import { workbenchDatabase } from './workbench-database.ts';

const DAMAGED = 'damaged ';

// When each site's draft was saved, as this page last saw it.
const seen = new Map<string, number | undefined>();

/** Refuses to write over what another tab has saved since. */
async function write(site: string, draft: DraftRecord | null): Promise<void> {
  const { store, done } = (await workbenchDatabase()).transaction('drafts', 'readwrite');
  const stored = (await store.get(site)) as DraftRecord | undefined;
  if (stored && stored.savedAt !== seen.get(site))
    throw new Error('another tab has saved a draft for this site');
  await Promise.all([draft ? store.put(DRAFT_FORMAT.stamp(draft), site) : store.delete(site), done]);
  seen.set(site, draft?.savedAt);
}

export const draftStore: DraftStore = {
  async load(site) {
    const database = await workbenchDatabase();
    const stored = await database.get('drafts', site);
    const draft = DRAFT_FORMAT.read(stored);
    if (draft || stored === undefined) {
      seen.set(site, draft?.savedAt);
      return draft;
    }
    await database.put('drafts', stored, `${DAMAGED}${Date.now()} ${site}`);
    await database.delete('drafts', site);
    throw new Error('The saved draft is damaged or from a newer version, so it was set aside unopened.');
  },
  save: (site, draft) => inTurn('drafts', () => write(site, draft)),
  remove: (site) => inTurn('drafts', () => write(site, null)),
  sites: async () =>
    (await (await workbenchDatabase()).getAllKeys('drafts')).filter((site) => !site.startsWith(DAMAGED)),
};
