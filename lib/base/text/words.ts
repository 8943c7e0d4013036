// Chinese and Japanese have no spaces, so each character counts as a word. Nor have Thai, Lao, Burmese and Khmer.
const UNSPACED = '\\u0e00-\\u0eff\\u1000-\\u109f\\u1780-\\u17ff';
const WORD = new RegExp(`[\\u3040-\\u9fff]|[${UNSPACED}]{1,5}|[^\\s\\p{P}\\u3040-\\u9fff${UNSPACED}]+`, 'gu');

export const wordsOf = (text: string): string[] => text.toLowerCase().match(WORD) ?? [];

const IS_IN_WORD = Uint8Array.from({ length: 128 }, (_, code) => wordsOf(String.fromCharCode(code)).length);

/** It reads only as far as it must. */
export function hasWords(text: string, least: number): boolean {
  // The ASCII characters alone settle it for most texts, and many times as fast.
  let found = 0;
  let others = 0;
  let wasInWord = 0;
  for (let at = 0; at < text.length && found < least; at++) {
    const code = text.charCodeAt(at);
    if (code >= 128) others++;
    else {
      const isInWord = IS_IN_WORD[code] as number;
      if (isInWord > wasInWord) found++;
      wasInWord = isInWord;
    }
  }
  // Another character can at most be a word, and split one in two.
  if (found >= least || found + 2 * others < least) return found >= least;
  found = 0;
  WORD.lastIndex = 0;
  while (found < least && WORD.test(text)) found++;
  return found >= least;
}

function shareOutside(text: string, present: ReadonlySet<string>): number {
  const words = wordsOf(text);
  return words.filter((word) => !present.has(word)).length / (words.length || 1);
}

/** The share of one text's words that another lacks. */
export const shareMissing = (text: string, from: string): number =>
  shareOutside(text, new Set(wordsOf(from)));

/** The lines of one text that another lacks. Markup splits text in many ways, so words are compared. */
export function linesMissing(text: string, from: string): string[] {
  const present = new Set(wordsOf(from));
  return [...new Set(text.split('\n'))].filter((line) => shareOutside(line, present) > 0.3);
}
