// `indexOf` may walk the whole path for each rule, so 40,000 wildcard rules that nearly match
// everywhere in a long path would take half a second. A path that is searched that often is indexed.

const SHORT_PATH = 64;
// The index grows with the square of the length. Servers seldom take a longer URL.
const LONGEST_INDEXED = 8192;
const FEW_SEARCHES = 256;

const ASCII = 128;

let lastPath = '';
let searches = 0;
let index: PathIndex | null = null;

/** Gives what `path.indexOf(part, from)` gives. */
export function findPart(path: string, part: string, from: number): number {
  if (path.length <= SHORT_PATH || path.length > LONGEST_INDEXED || part === '')
    return path.indexOf(part, from);
  if (path !== lastPath) [lastPath, searches, index] = [path, 0, null];
  if (++searches === FEW_SEARCHES) index = new PathIndex(path);
  return index ? index.find(part, from) : path.indexOf(part, from);
}

/**
 * A suffix automaton (Blumer and others, 1985) of an encoded path, which is all ASCII. Reading any
 * piece of the path leads to a state, and each state has a bit for every position where it ends.
 */
class PathIndex {
  /** `ASCII` entries for each state. 0, the start, is never a target and so means "none". */
  readonly #moves: Int16Array;
  readonly #ends: Int32Array;
  readonly #words: number;

  constructor(path: string) {
    const moves = new Int16Array((2 * path.length + 1) * ASCII);
    const words = (path.length >> 5) + 1;
    const ends = new Int32Array((2 * path.length + 1) * words);
    // For each state: the length of its longest piece, and the state of the next shorter suffixes.
    const lengths = [0];
    const links = [-1];
    const lengthOf = (state: number): number => lengths[state] as number;
    const linkOf = (state: number): number => links[state] as number;

    for (let at = 0, last = 0; at < path.length; at++) {
      const code = path.charCodeAt(at);
      const added = lengths.push(at + 1) - 1;
      links.push(0);
      ends[added * words + (at >> 5)] = 1 << at;
      let state = last;
      for (; state >= 0 && moves[state * ASCII + code] === 0; state = linkOf(state))
        moves[state * ASCII + code] = added;
      last = added;
      if (state < 0) continue;

      const target = moves[state * ASCII + code] as number;
      links[added] = target;
      if (lengthOf(target) === lengthOf(state) + 1) continue;
      // Only the shorter pieces of `target` end here too, so they get a state of their own.
      const shorter = lengths.push(lengthOf(state) + 1) - 1;
      links.push(linkOf(target));
      moves.copyWithin(shorter * ASCII, target * ASCII, (target + 1) * ASCII);
      for (; state >= 0 && moves[state * ASCII + code] === target; state = linkOf(state))
        moves[state * ASCII + code] = shorter;
      links[target] = links[added] = shorter;
    }

    // Wherever a piece ends, its suffixes end too.
    for (const state of [...lengths.keys()].slice(1).sort((a, b) => lengthOf(b) - lengthOf(a))) {
      for (let word = 0, to = linkOf(state) * words; word < words; word++) {
        ends[to + word] = (ends[to + word] as number) | (ends[state * words + word] as number);
      }
    }
    [this.#moves, this.#ends, this.#words] = [moves, ends, words];
  }

  find(part: string, from: number): number {
    let state = 0;
    for (let at = 0; at < part.length; at++) {
      state = this.#moves[state * ASCII + part.charCodeAt(at)] as number;
      if (state === 0) return -1;
    }
    const earliestEnd = from + part.length - 1;
    for (let word = earliestEnd >> 5, mask = -1 << earliestEnd; word < this.#words; word++, mask = -1) {
      const bits = (this.#ends[state * this.#words + word] as number) & mask;
      if (bits !== 0) return word * 32 + 32 - Math.clz32(bits & -bits) - part.length;
    }
    return -1;
  }
}
