const GRAM = 4;

/**
 * Finds the few patterns of a large group that can match a path.
 *
 * A path can match `/shop/*?sort=` only if it holds every four-character piece of `/shop/` and
 * `?sort=`. So each pattern is filed under one such piece, the one that is rarest in its group, and
 * a lookup visits only the buckets of the pieces that the path holds.
 */
export class RuleIndex<Item> {
  readonly #shift: number;
  readonly #buckets: (Item[] | undefined)[];
  /** Patterns such as `/` and `/*?`, too short to file. */
  readonly #unfiled: Item[] = [];
  /** The lookup that last visited each bucket, since a path may repeat a piece. */
  readonly #visited: Float64Array;
  #lookups = 0;

  constructor(items: readonly Item[], literalsOf: (item: Item) => string[]) {
    const bits = Math.min(17, Math.ceil(Math.log2(items.length)) + 4);
    this.#shift = 32 - bits;
    this.#buckets = new Array(1 << bits).fill(undefined);
    this.#visited = new Float64Array(1 << bits);

    const counts = new Int32Array(1 << bits);
    const countOf = (slot: number): number => counts[slot] as number;
    const slotsByItem = items.map((item) => literalsOf(item).flatMap((text) => this.#slots(text)));
    for (const slots of slotsByItem) for (const slot of slots) counts[slot] = countOf(slot) + 1;

    items.forEach((item, index) => {
      const slots = slotsByItem[index] as number[];
      if (slots.length === 0) {
        this.#unfiled.push(item);
        return;
      }
      const rarest = slots.reduce((best, slot) => (countOf(slot) <= countOf(best) ? slot : best));
      this.#buckets[rarest] ??= [];
      this.#buckets[rarest].push(item);
    });
  }

  /** Lists that together hold every item whose pattern matches the path, each once. */
  candidates(path: string): Item[][] {
    const lists = [this.#unfiled];
    const lookup = ++this.#lookups;
    for (let at = 0, gram = 0; at < path.length; at++) {
      gram = (gram << 8) | path.charCodeAt(at);
      const slot = this.#slotOf(gram);
      const bucket = this.#buckets[slot];
      if (bucket !== undefined && this.#visited[slot] !== lookup) {
        this.#visited[slot] = lookup;
        lists.push(bucket);
      }
    }
    return lists;
  }

  #slots(literal: string): number[] {
    const slots: number[] = [];
    for (let at = 0, gram = 0; at < literal.length; at++) {
      gram = (gram << 8) | literal.charCodeAt(at);
      if (at >= GRAM - 1) slots.push(this.#slotOf(gram));
    }
    return slots;
  }

  #slotOf(gram: number): number {
    return Math.imul(gram, 0x9e3779b1) >>> this.#shift;
  }
}
