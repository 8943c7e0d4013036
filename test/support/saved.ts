import 'fake-indexeddb/auto';
import { randomUUID } from 'node:crypto';
import { lazyDatabase } from '../../lib/extension/storage/database.ts';
import { openTables } from '../../lib/extension/storage/tables.ts';
import { SAVED_FORMATS } from '../../lib/jobs/sites/records.ts';
import { fetchSnapshot } from '../../lib/net/snapshot/snapshot.ts';
import { fakeNetwork, ORIGIN } from './fakes.ts';

/** An empty database. `raw` opens it as a release would find it, and `tab` as one more page does. */
export function emptyDatabase() {
  const raw = lazyDatabase(randomUUID(), [
    (database) => Object.keys(SAVED_FORMATS).map((name) => database.createObjectStore(name)),
  ]);
  const channels = [];
  function tab() {
    const channel = {
      postMessage: (data) => channels.map((other) => other !== channel && other.onmessage?.({ data })),
    };
    channels.push(channel);
    return openTables(raw, SAVED_FORMATS, () => channel);
  }
  return { raw, tab };
}

/** What opening a site needs, where its robots.txt gives `answer`. */
export function sourcesFor(answer, saved = emptyDatabase().tab()) {
  const network = fakeNetwork({ [`${ORIGIN}/robots.txt`]: answer });
  return {
    network,
    saved,
    snapshot: async ({ origin }) => ({ snapshot: await fetchSnapshot(origin, network) }),
  };
}
