import { createHash } from 'node:crypto';
import { mkdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { SITE_FORMAT, type SiteState, UNCHECKED } from '../jobs/sites/site-record.ts';
import { fileProblem, replaceFile } from './files.ts';

/** One file for each site, so that a crash can cost at most a site's latest check. */
export interface SiteStates {
  load(origin: string): Promise<SiteState>;
  save(origin: string, state: SiteState): Promise<void>;
}

export async function openSiteStates(folder: string): Promise<SiteStates> {
  await mkdir(folder, { recursive: true }).catch((error) => {
    throw new Error(`Cannot write to ${folder}: ${fileProblem(error)}.`);
  });
  const pathFor = (origin: string): string =>
    join(
      folder,
      `${new URL(origin).hostname.replace(/[^\w.-]/g, '_').slice(0, 100)}-${createHash('sha256').update(origin).digest('hex').slice(0, 12)}.json`,
    );
  return {
    async load(origin) {
      const path = pathFor(origin);
      try {
        const state = SITE_FORMAT.read(JSON.parse(await readFile(path, 'utf8')));
        if (state) return state;
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code === 'ENOENT') return UNCHECKED;
      }
      throw new Error(`${path} is damaged or from a newer version. Delete it to start this site afresh.`);
    },
    save: (origin, state) => replaceFile(pathFor(origin), JSON.stringify(SITE_FORMAT.stamp(state))),
  };
}
