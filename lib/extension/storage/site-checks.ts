import type { SiteState } from '../../jobs/sites/site-record.ts';
import { afterCheck, packSite, readSite, UNCHECKED } from '../../jobs/sites/site-record.ts';
import type { Snapshot } from '../../net/snapshot/snapshot.ts';
import { inTurn } from './in-turn.ts';
import { workbenchDatabase } from './workbench-database.ts';

/** Notes a check of a listed site. For any other it does nothing, and resolves to null. */
export const recordCheck = (snapshot: Snapshot): Promise<SiteState | null> =>
  inTurn(`site ${snapshot.origin}`, async () => {
    const database = await workbenchDatabase();
    const stored = await database.get('sites', snapshot.origin);
    if (stored === undefined) return null;
    const earlier = readSite(stored) ?? UNCHECKED;
    if (snapshot.fetchedAt <= ((earlier.failed ?? earlier.lastRead)?.fetchedAt ?? 0)) return earlier;
    const { state } = afterCheck(earlier, snapshot);
    await database.put('sites', packSite(state), snapshot.origin);
    return state;
  });
