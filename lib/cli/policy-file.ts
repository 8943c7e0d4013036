import { dirname, resolve } from 'node:path';
import { collect } from '../base/text/chunks.ts';
import { messageOf } from '../base/text/phrases.ts';
import { decodeUserFile } from '../base/text/user-file.ts';
import { hasWebScheme } from '../base/url/parse.ts';
import { listsOf, type Policy } from '../jobs/policy/policy.ts';
import { LARGEST_POLICY, PolicyError, readPolicy } from '../jobs/policy/read-policy.ts';
import { LOCAL_ORIGIN } from '../net/snapshot/snapshot.ts';
import type { Environment } from './environment.ts';
import { chunksOf } from './files.ts';
import { loadUrls } from './url-sources.ts';

/** The policy with its lists, which are named relative to it. Any mistake is an error with its line. */
export async function loadPolicy(path: string, environment: Environment): Promise<Policy> {
  const text = decodeUserFile(await collect(chunksOf(path, environment), 2 * LARGEST_POLICY));
  try {
    const policy = readPolicy(text);
    const lists = new Map<string, string[]>();
    for (const { value, line } of listsOf(policy)) {
      try {
        const { urls, finish } = await loadUrls(
          { urls: [hasWebScheme(value) ? value : resolve(dirname(path), value)], lacksFlag: 'column' },
          LOCAL_ORIGIN,
          environment,
        );
        await finish();
        lists.set(value, urls);
      } catch (error) {
        throw new PolicyError(line, messageOf(error));
      }
    }
    return { ...policy, lists };
  } catch (error) {
    throw error instanceof PolicyError ? new Error(`${path}:${error.line}: ${error.problem}`) : error;
  }
}
