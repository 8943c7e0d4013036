import { buildUrlTable, type TableRequest, type UrlTable } from '../bulk/url-table.ts';
import { type Comparison, type Flips, findFlips } from '../changes/flips.ts';

/** The work that is too long for a page's own thread. */
export interface Jobs {
  flips(comparison: Comparison, onProgress: (done: number) => void): Flips;
  table(request: TableRequest, onProgress: (done: number) => void): UrlTable;
}

export const JOBS: Jobs = { flips: findFlips, table: buildUrlTable };

export interface JobControl {
  signal: AbortSignal;
  onProgress?: (done: number) => void;
}

export type RunJob = <Name extends keyof Jobs>(
  name: Name,
  input: Parameters<Jobs[Name]>[0],
  control: JobControl,
) => Promise<ReturnType<Jobs[Name]>>;
