import * as v from 'valibot';
import { count } from '../../base/text/phrases.ts';
import { versionedFormat } from '../../base/storage/versioned.ts';
import { packSnapshot, SnapshotRecord, unpackSnapshot } from '../../net/snapshot/records.ts';
import type { Snapshot } from '../../net/snapshot/snapshot.ts';
import { wasFileRead } from '../../net/snapshot/snapshot.ts';
import { findChanges, matters } from '../compare/changes.ts';
import { describeEffect, describeOtherChanges, plainText, summariseChanges } from '../compare/wording.ts';

export const MOST_SITES = 1000;

/** What is remembered of a site between checks, in the workbench and by `sites --state`. */
export interface SiteState {
  /** The last file that was read. An outage does not replace it. */
  lastRead: Snapshot | null;
  /** The latest check, if it read nothing. */
  failed: Snapshot | null;
  /** When a verdict or an AI signal was last seen to change. */
  changedAt: number | null;
}

export const UNCHECKED: SiteState = { lastRead: null, failed: null, changedAt: null };

const SITE_FORMAT = versionedFormat(
  v.object({
    lastRead: v.nullable(SnapshotRecord),
    failed: v.nullable(SnapshotRecord),
    changedAt: v.nullable(v.number()),
  }),
);

export const packSite = ({ lastRead, failed, changedAt }: SiteState): object =>
  SITE_FORMAT.stamp({
    lastRead: lastRead && packSnapshot(lastRead),
    failed: failed && packSnapshot(failed),
    changedAt,
  });

/** Null if the record is damaged. */
export function readSite(stored: unknown): SiteState | null {
  const record = SITE_FORMAT.read(stored);
  return (
    record && {
      lastRead: record.lastRead && unpackSnapshot(record.lastRead),
      failed: record.failed && unpackSnapshot(record.failed),
      changedAt: record.changedAt,
    }
  );
}

/** What a new file changes, in `most` sentences and a count. Null unless a verdict or an AI signal differs. */
export function newsOf(before: Snapshot | null | undefined, after: Snapshot, most = 1): string | null {
  const changes =
    before &&
    wasFileRead(before) &&
    wasFileRead(after) &&
    findChanges({ before, after, urls: [], chosen: [], reading: null });
  if (!changes || !matters(changes)) return null;
  const found = [
    ...changes.effects.map(describeEffect),
    ...describeOtherChanges({ ...changes, delays: [], sitemaps: { added: [], removed: [] } }),
  ];
  const told = found.length > 0 ? found.slice(0, most) : [summariseChanges(changes).title];
  const rest = found.length > most ? [`And ${count(found.length - most, 'more change')}`] : [];
  const doubt = found.length > 0 && !changes.complete ? ['There may be others'] : [];
  return `${[...told.map(plainText), ...rest, ...doubt].join('. ')}.`;
}

export function afterCheck(state: SiteState, snapshot: Snapshot): { state: SiteState; news: string | null } {
  if (!wasFileRead(snapshot)) return { state: { ...state, failed: snapshot }, news: null };
  const news = newsOf(state.lastRead, snapshot, 10);
  return {
    state: { lastRead: snapshot, failed: null, changedAt: news ? snapshot.fetchedAt : state.changedAt },
    news,
  };
}
