import { createReadStream } from 'node:fs';
import { realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { messageOf } from '../base/text/phrases.ts';
import type { Environment } from './environment.ts';

const CAUSES = new Map<unknown, string>([
  ['ENOENT', 'there is no such file'],
  ['EISDIR', 'it is a folder'],
  ['EACCES', 'permission is denied'],
  ['ENOTDIR', 'part of the path is not a folder'],
  ['EEXIST', 'a file of that name already exists'],
]);

export const fileProblem = (error: unknown): string =>
  CAUSES.get((error as NodeJS.ErrnoException).code) ?? messageOf(error);

export const writeProblem = (error: unknown): string =>
  (error as NodeJS.ErrnoException).code === 'ENOENT' ? 'there is no such folder' : fileProblem(error);

/** A file, or standard input for `-`. */
export async function* chunksOf(path: string, environment: Environment): AsyncGenerator<Uint8Array> {
  try {
    yield* path === '-' ? environment.stdin() : createReadStream(path, { highWaterMark: 256 * 1024 });
  } catch (error) {
    throw new Error(`Cannot read ${path}: ${fileProblem(error)}.`);
  }
}

/** After a crash the file holds the old content or the new, never a part. */
export async function replaceFile(path: string, content: Uint8Array | string): Promise<void> {
  const target = await realpath(path).catch(() => path);
  const temporary = `${target}.${process.pid}.tmp`;
  try {
    const { mode } = await stat(target).catch(() => ({ mode: undefined }));
    await writeFile(temporary, content, { mode, flush: true });
    await rename(temporary, target);
  } catch (error) {
    await rm(temporary, { force: true }).catch(() => {});
    throw new Error(`Cannot write ${path}: ${writeProblem(error)}.`);
  }
}
