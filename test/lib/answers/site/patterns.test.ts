import { expect, test } from 'vitest';
import { isHomeUrl } from '../../../../lib/answers/diagnosis/made-up.ts';
import { familyOf } from '../../../../lib/answers/site/patterns.ts';
import { ORIGIN } from '../../../support/fakes.ts';

test.each([
  ['de', true],
  ['en-GB', true],
  ['zh-hans', true],
  ['es-419', true],
  ['wp-json', false],
  ['ai-news', false],
])('/%s/ is a language’s home page: %s', (folder, isLanguage) => {
  expect([isHomeUrl(`${ORIGIN}/${folder}/`), familyOf(`${ORIGIN}/${folder}/a/b`)]).toEqual([
    isLanguage,
    isLanguage ? `/${folder}/a/*` : `/${folder}/*`,
  ]);
});
