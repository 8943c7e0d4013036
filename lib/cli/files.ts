import { createReadStream } from 'node:fs';
import { SIZE_LIMIT } from '../robots/source.ts';
import { localSnapshot, type Snapshot } from '../snapshot/snapshot.ts';
import { collect } from '../text/chunks.ts';
import { messageOf } from '../text/phrases.ts';
import type { Environment } from './environment.ts';

/** Stands for the site of a file on disk, which has none. */
export const LOCAL_ORIGIN = 'http://localhost';

const CAUSES = new Map<unknown, string>([
  ['ENOENT', 'there is no such file'],
  ['EISDIR', 'it is a folder'],
  ['EACCES', 'permission is denied'],
  ['ENOTDIR', 'part of the path is not a folder'],
  ['EEXIST', 'a file is in the way'],
]);

export const fileProblem = (error: unknown): string =>
  CAUSES.get((error as NodeJS.ErrnoException).code) ?? messageOf(error);

/** A file, or standard input for `-`. */
export async function* chunksOf(path: string, environment: Environment): AsyncGenerator<Uint8Array> {
  try {
    yield* path === '-' ? environment.stdin() : createReadStream(path);
  } catch (error) {
    throw new Error(`Cannot read ${path}: ${fileProblem(error)}.`);
  }
}

export async function snapshotOfFile(path: string, environment: Environment): Promise<Snapshot> {
  const bytes = await collect(chunksOf(path, environment), SIZE_LIMIT);
  return { ...localSnapshot(LOCAL_ORIGIN, bytes, environment.network.clock.now()), url: path };
}
