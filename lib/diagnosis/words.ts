/** Chinese and Japanese have no spaces, so each of their characters counts as a word. */
export const wordsOf = (text: string): string[] =>
  text.toLowerCase().match(/[\u3040-\u9fff]|[^\s\p{P}\u3040-\u9fff]+/gu) ?? [];

/** The share of one text's words that another lacks. */
export function shareMissing(text: string, from: string): number {
  const [words, present] = [wordsOf(text), new Set(wordsOf(from))];
  return words.filter((word) => !present.has(word)).length / (words.length || 1);
}
