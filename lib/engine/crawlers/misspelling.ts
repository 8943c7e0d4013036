import { distance } from 'fastest-levenshtein';
import { CATALOGUE } from './catalogue.ts';
import { findInEitherTier } from './lookup.ts';

const lettersOf = (word: string): string => [...word].sort().join('');

/** Two letters' difference is a slip only with more to go on, since many real names are short and end in "bot". */
function isSlip(typed: string, known: string): boolean {
  const apart = distance(typed, known);
  const isAlike =
    typed.length > 7 || lettersOf(typed) === lettersOf(known) || known.startsWith(typed.slice(0, 4));
  return apart <= (isAlike ? 2 : 1);
}

/** The catalogue's name, or one of `others`, that an unknown name is likely to be a misspelling of. */
export function meantCrawler(name: string, others: readonly string[] = []): string | undefined {
  if (findInEitherTier(name)) return undefined;
  const typed = name.toLowerCase();
  return [...others, ...CATALOGUE.map(({ token }) => token)]
    .filter((known) => isSlip(typed, known.toLowerCase()))
    .sort((a, b) => distance(typed, a.toLowerCase()) - distance(typed, b.toLowerCase()))[0];
}
