import { count } from '../../base/text/phrases.ts';
import { siteName } from '../drafts/open.ts';
import { importHistory, LARGEST_HISTORY_FILE } from './export.ts';
import { MOST_VERSIONS } from './records.ts';
import type { WorkbenchClient } from '../../client/workbench.ts';

/** Imports an exported history, and watches its site. `expected` is the site whose view the file was given to. */
export async function restoreHistory(
  client: WorkbenchClient,
  file: Blob,
  expected?: string,
): Promise<string> {
  const { origin, versions } = importHistory(
    new Uint8Array(await file.slice(0, LARGEST_HISTORY_FILE + 1).arrayBuffer()),
  );
  if (expected && origin !== expected)
    throw new Error(`That is the history of ${siteName(origin)}. Import it under All sites.`);
  await client.sites.add([origin]);
  const kept = await client.history.restore(origin, versions);
  return `${siteName(origin)} is watched, and has ${count(kept, 'version')}${kept === MOST_VERSIONS ? ', the most that are kept' : ''}.`;
}
