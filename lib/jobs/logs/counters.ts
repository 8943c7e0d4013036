// Counters whose memory does not grow with the log.

import { detached } from './reading/entry.ts';

const SECONDS_IN_PAGE = 32_768;
const MOST_PAGES = 1000;

/** The seconds in which one crawler made requests, a bit for each. Lines may come in any order. */
export class Pace {
  private readonly pages = new Map<number, Uint8Array>();
  private repeats = 0;

  add(time: number): void {
    const second = Math.floor(time / 1000);
    const number = Math.floor(second / SECONDS_IN_PAGE);
    const bit = second - number * SECONDS_IN_PAGE;
    if (!this.pages.has(number) && this.pages.size < MOST_PAGES)
      this.pages.set(number, new Uint8Array(SECONDS_IN_PAGE / 8));
    const page = this.pages.get(number);
    if (!page) return;
    const byte = page[bit >> 3] as number;
    if (byte & (1 << (bit & 7))) this.repeats++;
    page[bit >> 3] = byte | (1 << (bit & 7));
  }

  /** How many requests surely came sooner than `delay` seconds after the one before, given that a log rounds to seconds. */
  sooner(delay: number): number {
    let [total, last] = [this.repeats, Number.NEGATIVE_INFINITY];
    for (const [number, page] of [...this.pages].sort(([a], [b]) => a - b)) {
      page.forEach((byte, index) => {
        for (let bit = 0; byte >> bit; bit++) {
          if (!((byte >> bit) & 1)) continue;
          const second = number * SECONDS_IN_PAGE + index * 8 + bit;
          if (second - last + 1 <= delay) total++;
          last = second;
        }
      });
    }
    return total;
  }
}

export const MOST_PATHS = 200_000;
const MOST_CHARACTERS = 24_000_000;

/** Counts by key. When it is full it forgets the rarest, so the counts of the rest become lower bounds. */
export class TopCounts {
  readonly counts = new Map<string, number>();
  isExact = true;
  private characters = 0;

  add(key: string, amount: number): void {
    const known = this.counts.get(key);
    if (known === undefined) this.characters += key.length;
    this.counts.set(known === undefined ? detached(key) : key, (known ?? 0) + amount);
    if (this.counts.size > MOST_PATHS || this.characters > MOST_CHARACTERS) this.forgetRarest();
  }

  private forgetRarest(): void {
    const sorted = Float64Array.from(this.counts.values()).sort();
    const median = sorted[sorted.length >> 1] as number;
    let room = sorted.length >> 1;
    for (const [key, count] of this.counts) {
      if (count > median || room-- <= 0) continue;
      this.counts.delete(key);
      this.characters -= key.length;
    }
    this.isExact = false;
  }
}
