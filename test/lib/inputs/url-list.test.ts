import { expect, test } from 'vitest';
import { readUrlList } from '../../../lib/inputs/url-list.ts';
import { bytesOf, ORIGIN, utf16 } from '../../support/fakes.ts';

const A = `${ORIGIN}/a,1;x`;
const B = `${ORIGIN}/th%C3%A9`;

async function read(file, { base = ORIGIN, chunkSize = 1e9 } = {}) {
  const bytes = bytesOf(file);
  const chunks = Array.from({ length: Math.ceil(bytes.length / chunkSize) }, (_, index) =>
    bytes.subarray(index * chunkSize, (index + 1) * chunkSize),
  );
  const all = { urls: [], skipped: [] };
  for await (const { urls, skipped } of readUrlList(chunks, base)) {
    all.urls.push(...urls);
    all.skipped.push(...skipped);
  }
  return all;
}

test.each([
  ['a plain list', `${A}\n${ORIGIN}/thé#top\n`],
  ['a mark, CRLF, blanks and padding', `\ufeff\r\n  ${A}\u00a0\r\n\r\n\u200b${B}\t\r\n`],
  ['CR line ends, a header and a comment', `URL\r${A}\r# more\r${B}`],
  ['bare paths and a missing scheme', '/a,1;x\nexample.com/thé'],
  ['one quoted column', `"Address"\n"${A}"\n"${B}"`],
  ['Search Console', `Top pages,Clicks,CTR\n"${A}",12,1.5%\n${B},3,0%\n`],
  [
    'Screaming Frog',
    `"Internal - All"\n"Address","Title","Canonical"\n"${A}","Two\nlines","${ORIGIN}/no"\n"${B}","A ""b""",""`,
  ],
  ['Excel with semicolons', `sep=;\nBericht;;\n;;\nNr;Seite;Klicks\n1;"${A}";1,5\n;;\n2;${B};2,5`],
  ['Excel’s Unicode text', utf16(`Titel\tURL\r\nTee\t${A}\r\nThé\t${ORIGIN}/thé\r\n`)],
  [
    'a title row that holds a URL',
    `Property,${ORIGIN}/\nReferrer,URL\n${ORIGIN}/no,"${A}"\n${ORIGIN}/no,${B}`,
  ],
  ['no header', `1,"${A}"\n2,${B}`],
  ['formulas', `URL\tN\n=HYPERLINK("${A}","a")\t1\n'${B}\t2`],
  ['an older code page in another column', `URL;Titre\n"${A}";th\udce9\n${B};caf\udce9`],
])('%s gives the same URLs, whole or byte by byte', async (_, file) => {
  for (const chunkSize of [1e9, 1]) {
    const { urls, skipped } = await read(file, { chunkSize });
    expect([urls, skipped.filter(({ isHarmless }) => !isHarmless)]).toEqual([[A, B], []]);
  }
});

test('a quoted line break may fall across chunks, far into the file', async () => {
  const file = `URL,Note\n${`${B},"one\ntwo"\n`.repeat(200)}`;
  expect(await read(file, { chunkSize: 37 })).toMatchObject({
    urls: Array(200).fill(B),
    skipped: [{ place: 'row 1' }],
  });
});

test('every row that is no URL is listed with its reason', async () => {
  const rows = [
    'Pages',
    B,
    'mailto:me@example.com',
    'http://',
    '/path',
    `${B} ${B}`,
    `${ORIGIN}/th\udce9`,
    'https://me:secret@example.com/',
  ];
  const { urls, skipped } = await read(rows.join('\n'), { base: null });
  expect(urls).toEqual([B]);
  expect(skipped.map(({ place, problem }) => `${place} ${problem}`)).toEqual(
    [
      '1 it is a title',
      '3 it is neither',
      '4 it is not a valid',
      '5 it is a bare path',
      '6 it holds more',
      '7 it has letters',
      '8 it holds a user',
    ].map((start) => expect.stringContaining(`row ${start}`)),
  );
  expect(JSON.stringify(skipped)).not.toContain('secret');
});

test.each([
  ['PK\x03\x04…', 'workbook'],
  ['<?xml version="1.0"?>\n<urlset/>', 'XML or HTML'],
  [`URL,Note\n${B},"open\n${B},x`, 'Row 2 does not end'],
  ['x'.repeat(1_100_000), 'over 1 MB'],
])('a file that is no list is refused with the cause (%#)', async (file, cause) => {
  await expect(read(file, { chunkSize: 65_536 })).rejects.toThrow(cause);
});
