import { unusedRules } from '../analysis/coverage.ts';
import { buildUrlTable, type TableRequest, type UrlTable } from '../bulk/url-table.ts';
import type { Changes } from '../changes/changes.ts';
import { findChanges } from '../changes/changes.ts';
import type { ChangesRequest } from '../changes/effects.ts';
import { newsOf } from '../history/site-record.ts';
import { parse } from '../robots/parse.ts';
import type { Rule } from '../robots/types.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';
import type { Tidied } from '../tidy/tidy.ts';
import { tidy } from '../tidy/tidy.ts';

/** The work that is too long for a page's own thread. */
export interface Jobs {
  changes(request: ChangesRequest, onProgress: (done: number) => void): Changes;
  tidy(
    request: { body: Uint8Array; urls: string[]; keep?: number[] },
    onProgress: (done: number) => void,
  ): Tidied & { unused: Rule[] };
  /** What each version, newest first, changes from the one before. */
  news(versions: Snapshot[], onProgress: (done: number) => void): (string | null)[];
  table(request: TableRequest, onProgress: (done: number) => void): UrlTable;
}

export const JOBS: Jobs = {
  changes: findChanges,
  // One URL, such as the page that the workbench was opened on, says nothing about the rules that it misses.
  tidy: ({ body, urls, keep }) => ({
    ...tidy(body, { keep }),
    unused: urls.length > 1 ? unusedRules(parse(body), urls) : [],
  }),
  news: (versions) => versions.map((version, index) => newsOf(versions[index + 1], version)),
  table: buildUrlTable,
};

export interface JobControl {
  signal: AbortSignal;
  onProgress?: (done: number) => void;
}

export type RunJob = <Name extends keyof Jobs>(
  name: Name,
  input: Parameters<Jobs[Name]>[0],
  control: JobControl,
) => Promise<ReturnType<Jobs[Name]>>;
