import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { randomFrom } from '../support/random.ts';

const LIMIT = 512_000;

export interface CorpusFile {
  name: string;
  bytes: Uint8Array;
  patterns: string[];
}

const WORDS = 'shop cart account search api docs news archive print media tag user feed de en static'.split(
  ' ',
);
const times = <Item>(length: number, make: (index: number) => Item): Item[] =>
  Array.from({ length }, (_, index) => make(index));

function generatedFile(rules: number, random = randomFrom(rules)): Buffer {
  const word = () => WORDS[random(WORDS.length)];
  const pattern = () =>
    random(6) === 0 ? `/*?${word()}${random(rules)}=` : `/${word()}/${word()}${random(rules)}/`;
  const named = times(random(6), (index) => `User-agent: Bot${'abcdef'[index]}\nDisallow: /\n\n`);
  return Buffer.from(
    `${named.join('')}User-agent: *\n${times(rules, () => `${random(8) ? 'Disallow' : 'Allow'}: ${pattern()}\n`).join('')}`,
  );
}

/** Every contender gets the same first 512,000 bytes. */
export function corpus(folder: string | undefined): CorpusFile[] {
  const sizes = [...times(196, (index) => 1 + Math.floor(1.028 ** index)), 600, 1200, 4000, 18_000];
  const files: [string, Buffer][] = folder
    ? readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))])
    : sizes.map((rules) => [`${rules} generated rules`, generatedFile(rules)]);
  return files.map(([name, whole]) => {
    const bytes = new Uint8Array(
      whole.subarray(0, whole.length > LIMIT ? whole.lastIndexOf(10, LIMIT - 1) + 1 : LIMIT),
    );
    const patterns = [
      ...Buffer.from(bytes)
        .toString()
        .matchAll(/^(?:dis)?allow: *(\S+)/gim),
    ].map((match) => match[1] as string);
    return { name, bytes, patterns };
  });
}

/** Half are made from the file's own rules, and half match none of them. */
export function distinctUrls({ patterns }: CorpusFile, length: number): string[] {
  const random = randomFrom(length);
  return times(length, (index) => {
    const path =
      index % 2 && patterns.length > 0
        ? patterns[random(patterns.length)]?.replace(/\*/g, 'x').replace(/^\/|\$$/g, '')
        : `${WORDS[random(16)]}/story-`;
    return new URL(`https://example.com/${path}${index}`).href;
  });
}

const fill = (head: string, line: (index: number) => string): string => {
  let text = head;
  for (let index = 0; text.length < LIMIT; index++) text += line(index);
  return text;
};
const STAR = 'User-agent: *\n';
const LONG_PATH = `/${'a'.repeat(1999)}`;
const twoLetters = (number: number, length: number): string =>
  times(length, (bit) => 'ab'[(number >> bit) & 1]).join('');
const noise = randomFrom(7);

/** Each is a file and the path to ask about. */
export const HOSTILE: Record<string, [file: string | Buffer, path: string]> = {
  '2,300 rules of 100 wildcards, 2,000-character path': [
    STAR + times(2300, (index) => `Disallow: /${'*a'.repeat(100)}b${index}\n`).join(''),
    LONG_PATH,
  ],
  '13,000 crawlers sharing 13,000 rules': [
    times(13_000, (index) => `User-agent: b${index}\n`).join('') +
      times(13_000, (index) => `Disallow: /${index}\n`).join(''),
    '/12999',
  ],
  '12,000 groups': [
    times(
      12_000,
      (index) => `User-agent: ${index % 2 ? '*' : `b${index % 100}`}\nDisallow: /${index}\n`,
    ).join(''),
    '/11999',
  ],
  'One 500 KiB line': [`${STAR}Disallow: /${'*a'.repeat(255_000)}\n`, LONG_PATH],
  'One 500 KiB line of escapes': [`${STAR}Disallow: /${'%41 é'.repeat(85_000)}\n`, LONG_PATH],
  'Short wildcard rules that almost match everywhere': [
    fill(STAR, (index) => `Allow:*aa${index.toString(36)}-\n`),
    LONG_PATH,
  ],
  'Wildcard rules and a path in two letters': [
    fill(STAR, (index) => `Allow:*${twoLetters(index, 15)}/\n`),
    `/${times(1999, () => 'ab'[noise(2)]).join('')}`,
  ],
  'Rules that fail only at their first letter': [
    fill(STAR, (index) => `Allow:*b${'a'.repeat(8 + (index % 20))}\n`),
    `${LONG_PATH.slice(0, -1)}b`,
  ],
  'Rules one letter longer than each run in the path': [
    fill(STAR, () => `Allow:*${'a'.repeat(32)}\n`),
    `/${`${'a'.repeat(31)}b`.repeat(62)}`,
  ],
  'Bytes that are not UTF-8': [
    Buffer.from(
      fill(STAR, (index) => `Disallow: /\xe9\xe8${index}\n`),
      'latin1',
    ),
    '/a',
  ],
};

/** Files that make a proof hard, beside those above. */
export const HARD_TO_PROVE: Record<string, string> = {
  'Repeated `User-agent: *` groups': fill('', (index) => `${STAR}Disallow: /${index}/\n`),
  'Short wildcard rules of both kinds': fill(
    STAR,
    (index) => `${index % 2 ? 'Allow' : 'Disallow'}:*${index.toString(36)}*\n`,
  ),
  'Thirteen wildcards in each rule': fill(
    STAR,
    (index) => `${index % 2 ? 'Allow' : 'Disallow'}: /${[...twoLetters(index, 14)].join('*')}\n`,
  ),
  'Nested prefixes of both kinds': fill(
    STAR,
    (index) => `${index % 2 ? 'Allow' : 'Disallow'}: /${'a'.repeat(index)}\n`,
  ),
  'One rule, repeated': fill(STAR, () => 'Disallow: /a\n'),
  'Names that share a word': fill('', (index) => `User-agent: bot ${index}\nDisallow: /\n`),
  'Signal lines': fill(STAR, (index) => `Content-Signal: /${index} ai-train=no\n`),
};
