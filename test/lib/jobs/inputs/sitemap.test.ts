import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { readSitemaps } from '../../../../lib/jobs/inputs/sitemap.ts';
import { answering, ORIGIN, snapshotOf, utf16 } from '../../../support/fakes.ts';

const PAGE = `${ORIGIN}/?a=1&b=2`;
const URLSET = `<?xml version="1.0"?><urlset><url><loc> ${ORIGIN}/?a=1&amp;b=2 </loc><image:image><image:loc>${ORIGIN}/i.png</image:loc></image:image></url></urlset>`;
const index = (...names) =>
  `<sitemapindex>${names.map((name) => `<sitemap><loc>${ORIGIN}/${name}</loc></sitemap>`).join('')}</sitemapindex>`;

async function read(files) {
  const all = { urls: [], problems: [], fetched: 0 };
  const fetch = async (url) => {
    const file = files[url.slice(ORIGIN.length + 1)];
    all.fetched++;
    return file === undefined ? answering(404) : snapshotOf(file);
  };
  for await (const { urls, skipped } of readSitemaps([`${ORIGIN}/root`], fetch)) {
    all.urls.push(...urls);
    all.problems.push(...skipped.map(({ problem }) => problem));
  }
  return all;
}

test.each([
  ['XML', { root: URLSET }],
  ['gzip', { root: gzipSync(URLSET) }],
  ['gzip and a newline', { root: Buffer.concat([gzipSync(URLSET), Buffer.from('\n')]) }],
  [
    'gzip and a cache’s comment',
    { root: Buffer.concat([gzipSync(URLSET), Buffer.from('<!-- cached at noon -->')]) },
  ],
  ['RSS', { root: `<rss><channel><link>${ORIGIN}/</link><item><link>${PAGE}</link></item></channel></rss>` }],
  [
    'Atom',
    {
      root: `<feed><link href="${ORIGIN}/"/><entry><link rel="edit" href="${ORIGIN}/e"/><link href="${PAGE}"/></entry></feed>`,
    },
  ],
  ['a prefix on the root alone', { root: `<s:urlset><url><loc>${PAGE}</loc></url></s:urlset>` }],
  [
    'an index without <loc>',
    { root: `<sitemapindex><sitemap>${ORIGIN}/a</sitemap></sitemapindex>`, a: URLSET },
  ],
  ['UTF-16', { root: utf16(URLSET) }],
  [
    'a prefix and CDATA',
    { root: `\ufeff\n<s:urlset><s:url><s:loc><![CDATA[${PAGE}]]></s:loc></s:url></s:urlset>` },
  ],
  ['plain text', { root: `\r\n${PAGE}\r\n` }],
  ['indexes that loop', { root: index('a', 'root'), a: index('b', 'root'), b: URLSET }],
])('%s', async (_, files) => {
  expect(await read(files)).toMatchObject({ urls: [PAGE], problems: [] });
});

test.each([
  [{}, 'answered 404'],
  [{ root: '' }, 'is empty'],
  [{ root: '<!doctype html><html>Sorry</html>' }, 'starts with <html>'],
  [{ root: URLSET.slice(0, 60) }, 'ends too early'],
  [{ root: gzipSync(URLSET).subarray(0, 40) }, 'gzip data is damaged'],
  [{ root: gzipSync(Buffer.alloc(60e6)) }, 'over the limit of 50 MiB'],
  [{ root: `<urlset>${'<a>'.repeat(100_000)}` }, 'ends too early'],
  [{ root: index('a'), a: index('b'), b: index('c'), c: URLSET }, 'more than 3 levels'],
  [{ root: '<urlset><url><loc>/a</loc></url></urlset>' }, 'not a full http(s) URL'],
])('a sitemap that fails is listed with the cause (%#)', async (files, cause) => {
  expect(await read(files)).toMatchObject({ urls: [], problems: [expect.stringContaining(cause)] });
});

test('it stops at 200 files', async () => {
  const { fetched, problems } = await read({
    root: index(...Array.from({ length: 300 }, (_, name) => name)),
  });
  expect([fetched, problems.at(-1)]).toEqual([200, 'it and 100 more are past the limit of 200 sitemaps']);
});

test.each([
  `<url><loc>${ORIGIN}/a</loc><url><loc>${ORIGIN}/b</loc></url>`,
  `<url><loc>${ORIGIN}/a<loc></url><url><loc>${ORIGIN}/b</loc></url>`,
])('unclosed tags lose no URL, and are warned of (%#)', async (entries) => {
  const { value } = await readSitemaps([ORIGIN], async () =>
    snapshotOf(`<urlset>${entries}</urlset>`),
  ).next();
  expect(value).toMatchObject({
    urls: [`${ORIGIN}/a`, `${ORIGIN}/b`],
    warning: expect.stringContaining('unclosed tags'),
  });
});
