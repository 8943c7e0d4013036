import { collect } from '../base/text/chunks.ts';
import { typedUrl } from '../base/url/typed.ts';
import { SIZE_LIMIT } from '../engine/robots/source.ts';
import type { Snapshot } from '../net/snapshot/snapshot.ts';
import { fetchSnapshot, LOCAL_ORIGIN, localSnapshot, robotsUrl } from '../net/snapshot/snapshot.ts';
import { type Environment, ownUserAgent } from './environment.ts';
import { chunksOf } from './files.ts';
import { createStatus } from './terminal.ts';

export const ROBOTS_SOURCE = 'a file, - for standard input, or a URL that starts with http(s)://';

/** The robots.txt that an argument names. A URL that does not end in `.txt` stands for its site's file. */
export async function snapshotFrom(
  source: string,
  options: { userAgent?: string },
  environment: Environment,
): Promise<Snapshot> {
  if (!/^[a-z]+:\/\//i.test(source)) {
    const bytes = await collect(chunksOf(source, environment), SIZE_LIMIT);
    return { ...localSnapshot(LOCAL_ORIGIN, bytes, environment.network.clock.now()), url: source };
  }
  const url = typedUrl(source);
  const isFile = url.pathname.endsWith('.txt');
  if (!isFile && url.pathname !== '/')
    await createStatus(environment).say(
      `Reading ${robotsUrl(url.origin)}, since the URL does not end in .txt.`,
    );
  return fetchSnapshot(url.origin, environment.network, {
    userAgent: options.userAgent ?? ownUserAgent(environment),
    url: isFile ? url.href : robotsUrl(url.origin),
  });
}

export function refuseSharedStdin(...sources: (string | undefined)[]): void {
  if (sources.filter((source) => source === '-').length > 1)
    throw new Error('Standard input can stand for only one file.');
}
