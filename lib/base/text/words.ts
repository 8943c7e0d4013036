import { remember } from './remember.ts';

// Chinese and Japanese have no spaces, so each character counts as a word. Nor have Thai, Lao, Burmese and Khmer.
const UNSPACED = '\\u0e00-\\u0eff\\u1000-\\u109f\\u1780-\\u17ff';
const WORD = new RegExp(`[\\u3040-\\u9fff]|[${UNSPACED}]{1,5}|[^\\s\\p{P}\\u3040-\\u9fff${UNSPACED}]+`, 'gu');

export const wordsOf = (text: string): string[] => text.toLowerCase().match(WORD) ?? [];

/** One search settles it for most long texts: so many runs between spaces, each with a Latin letter. No run can match in two ways. */
const startsWithWords = remember((least: number) => new RegExp(`^(?:[^a-z]*[a-z]\\S*\\s){${least}}`, 'i'));

/** It reads only as far as it must. */
export function hasWords(text: string, least: number): boolean {
  if (least > 20 && startsWithWords(least).test(text)) return true;
  let found = 0;
  WORD.lastIndex = 0;
  while (found < least && least <= text.length && WORD.test(text)) found++;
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
