import fc from 'fast-check';
import { expect, test } from 'vitest';
import { hasWords, wordsOf } from '../../../lib/base/text/words.ts';

test('a text has as many words as wordsOf finds, in any script', () => {
  const unit = fc.constantFrom(...'aZ7+ \n.-é“\u00a0茶ก😀');
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 40 }), (text) => {
      const { length } = wordsOf(text);
      expect([hasWords(text, length), hasWords(text, length + 1)]).toEqual([true, false]);
    }),
    { seed: 21, numRuns: 2000 },
  );
});
