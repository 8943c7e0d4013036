/** Equal for two texts that say the same. */
export interface Fingerprint {
  exact: number;
  /** The same with the digits left out, as two months of a calendar may be. */
  wordsOnly: number;
}

// Looked up once: strings come in so many internal forms that a lookup for each character is slow.
const { charCodeAt } = String.prototype;
const PRIME = 16_777_619;
/** Links and images tell pages apart only where they are a good part of the content, as on an index. */
const LEAST_LINKED_SHARE = 0.1;

/** A running FNV-1a hash that skips white space, so that no copy of a long text is kept. */
function runningHash(): { add(text: string): void; words: number; digits: number; size: number } {
  return {
    words: 0,
    digits: 0,
    size: 0,
    add(text) {
      let { words, digits, size } = this;
      for (let at = 0, end = text.length; at < end; at++) {
        const code = charCodeAt.call(text, at);
        if (code <= 32) continue;
        if (code >= 48 && code <= 57) digits = Math.imul(digits ^ code ^ (size << 8), PRIME);
        else words = Math.imul(words ^ code, PRIME);
        size++;
      }
      this.words = words;
      this.digits = digits;
      this.size = size;
    },
  };
}

export function fingerprinter(): { add(text: string, isLinked: boolean): void; finish(): Fingerprint } {
  const [prose, linked] = [runningHash(), runningHash()];
  return {
    add: (text, isLinked) => (isLinked ? linked : prose).add(text),
    finish() {
      const more = linked.size > prose.size * LEAST_LINKED_SHARE ? linked : runningHash();
      const wordsOnly = (prose.words ^ Math.imul(more.words, 31)) >>> 0;
      const digits = Math.imul(prose.digits ^ Math.imul(more.digits, 31) ^ prose.size, PRIME) >>> 11;
      return { exact: digits * 2 ** 32 + wordsOnly, wordsOnly };
    },
  };
}
