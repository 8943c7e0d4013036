import { cpus } from 'node:os';

export const median = (values: number[]): number =>
  values.toSorted((a, b) => a - b)[values.length >> 1] as number;

export const rounded = (value: number): string => Number(value.toPrecision(3)).toLocaleString('en');

export const machine = (): string =>
  `${cpus().length} cores of ${cpus()[0]?.model}, Node ${process.versions.node}`;

export function printTable(titles: string[], rows: string[][]): void {
  console.log(
    `\n${[titles, titles.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n')}`,
  );
}

const ROUNDS = 9;
const SLICE_MS = 120;

/** Milliseconds per call for each piece of work. They take turns, so that a busy moment hits all alike. */
export async function interleaved(works: (() => unknown)[]): Promise<number[]> {
  const samples = works.map((): number[] => []);
  for (let round = -2; round < ROUNDS; round++) {
    for (const [index, work] of works.entries()) {
      const start = performance.now();
      let calls = 0;
      do {
        await work();
        calls++;
      } while (performance.now() - start < SLICE_MS);
      if (round >= 0) samples[index]?.push((performance.now() - start) / calls);
    }
  }
  return samples.map(median);
}
