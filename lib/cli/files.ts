import { createReadStream } from 'node:fs';
import { open, rm, stat } from 'node:fs/promises';
import writeFileAtomic from 'write-file-atomic';
import { messageOf } from '../base/text/phrases.ts';
import type { Environment } from './environment.ts';

const CAUSES = new Map<unknown, string>([
  ['ENOENT', 'there is no such file'],
  ['EISDIR', 'it is a folder'],
  ['EACCES', 'permission is denied'],
  ['ENOTDIR', 'part of the path is not a folder'],
  ['ENOSPC', 'the disk is full'],
  ['EEXIST', 'a file of that name already exists'],
]);

export const fileProblem = (error: unknown): string =>
  CAUSES.get((error as NodeJS.ErrnoException).code) ?? messageOf(error);

function cannotWrite(path: string, error: unknown): never {
  const isMissing = (error as NodeJS.ErrnoException).code === 'ENOENT';
  throw new Error(`Cannot write ${path}: ${isMissing ? 'there is no such folder' : fileProblem(error)}.`);
}

/** A file, or standard input for `-`. */
export async function* chunksOf(path: string, environment: Environment): AsyncGenerator<Uint8Array> {
  try {
    yield* path === '-' ? environment.stdin() : createReadStream(path, { highWaterMark: 512 * 1024 });
  } catch (error) {
    throw new Error(`Cannot read ${path}: ${fileProblem(error)}.`);
  }
}

/** False for a pipe, which can be read only once. Throws if there is nothing to read. */
export async function isRegularFile(path: string): Promise<boolean> {
  const cannotRead = (error: unknown): never => {
    throw new Error(`Cannot read ${path}: ${fileProblem(error)}.`);
  };
  const found = path === '-' ? null : await stat(path).catch(cannotRead);
  return found?.isDirectory() ? cannotRead({ code: 'EISDIR' }) : (found?.isFile() ?? false);
}

/** The file keeps its owner and mode. After a crash it holds the old content or the new, never a part. */
export const replaceFile = (path: string, content: Uint8Array | string): Promise<void> =>
  writeFileAtomic(path, Buffer.from(content)).catch((error) => cannotWrite(path, error));

/** Refuses to replace a file, and leaves none behind if it fails. */
export async function createFile(path: string, content: string): Promise<void> {
  await (await open(path, 'wx').catch((error) => cannotWrite(path, error))).close();
  await replaceFile(path, content).catch((error) => rm(path).then(() => Promise.reject(error)));
}
