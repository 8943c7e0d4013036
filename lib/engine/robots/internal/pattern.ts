import type { Matching } from '../readings.ts';
import { normaliseForGoogle, normaliseForRfc, revealSpecials } from './escapes.ts';
import { findPart } from './search.ts';

type Encoding = Matching['encoding'];

export const encodePattern = (pattern: string, encoding: Encoding): string =>
  encoding === 'both-sides' ? normaliseForRfc(pattern) : normaliseForGoogle(pattern);

export const encodePath = (path: string, encoding: Encoding): string =>
  encoding === 'both-sides' ? revealSpecials(normaliseForRfc(path)) : path;

/** A pattern cut at its wildcards: `head*part*part`, perhaps anchored by a final `$`. */
export class Pattern {
  /** Of the encoded pattern, `*` and `$` counted: the longest match wins. */
  readonly length: number;
  /** What every matching path starts with. */
  readonly head: string;
  // V8 reads these numbers faster than the string, which it stores in many ways.
  readonly #headLength: number;
  readonly #headEnd: number;
  readonly #anchored: boolean;
  readonly #hasEscapes: boolean;
  /** What follows the first `*`. Most patterns fail at their head, so it is cut up on first use. */
  #tail: string | string[] | null;

  constructor(written: string, encoding: Encoding) {
    const encoded = encodePattern(written, encoding);
    this.length = encoded.length;
    this.#anchored = encoded.charCodeAt(encoded.length - 1) === 36;
    this.#hasEscapes = encoding === 'both-sides' && encoded.includes('%2');
    const body = this.#anchored ? encoded.slice(0, -1) : encoded;
    const star = body.indexOf('*');
    const head = star < 0 ? body : body.slice(0, star);
    this.head = this.#hasEscapes ? revealSpecials(head) : head;
    this.#headLength = this.head.length;
    this.#headEnd = this.#headLength && this.head.charCodeAt(this.#headLength - 1);
    this.#tail = star < 0 ? null : body.slice(star + 1);
  }

  get hasWildcard(): boolean {
    return this.#tail !== null;
  }

  /** The whole paths that it matches, with `#` for any text. No pattern or path can hold that character. */
  glob(): string {
    return `${this.literals().join('#')}${this.#anchored ? '' : '#'}`.replace(/##+/g, '#');
  }

  /** The texts that a matching path must hold. */
  literals(): string[] {
    return this.#tail === null ? [this.head] : [this.head, ...this.#parts()];
  }

  /**
   * Takes the earliest place for each part, which leaves the most room for the rest. So it never
   * backtracks: the path, as `encodePath` gives it, is walked once.
   */
  matches(path: string): boolean {
    // The last character tells rules apart sooner than the first, which they mostly share.
    let at = this.#headLength;
    if (at > path.length || (at > 0 && path.charCodeAt(at - 1) !== this.#headEnd)) return false;
    // V8 compares whole strings several times as fast as `startsWith` walks them.
    if (at > 1 && path.slice(0, at) !== this.head) return false;
    if (this.#tail === null) return !this.#anchored || path.length === at;

    const parts = this.#parts();
    const floating = this.#anchored ? parts.length - 1 : parts.length;
    for (let index = 0; index < floating; index++) {
      const part = parts[index] as string;
      const found = findPart(path, part, at);
      if (found < 0) return false;
      at = found + part.length;
    }
    if (!this.#anchored) return true;
    const ending = parts[floating] as string;
    return path.length - ending.length >= at && path.endsWith(ending);
  }

  #parts(): string[] {
    if (typeof this.#tail === 'string') {
      const parts = this.#tail.includes('*') ? this.#tail.replace(/\*{2,}/g, '*').split('*') : [this.#tail];
      this.#tail = this.#hasEscapes ? parts.map(revealSpecials) : parts;
    }
    return this.#tail ?? [];
  }
}
