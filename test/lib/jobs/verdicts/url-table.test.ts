import { expect, test } from 'vitest';
import { crawlerNamed } from '../../../../lib/engine/crawlers/lookup.ts';
import { gatherUrls, NO_URLS } from '../../../../lib/jobs/inputs/url-set.ts';
import { EXPORT_FORMATS, exportTable } from '../../../../lib/jobs/verdicts/table-export.ts';
import { keyOf, rowsInView, sortByDetail, WHOLE_TABLE } from '../../../../lib/jobs/verdicts/table-view.ts';
import { buildUrlTable, mergedColumns } from '../../../../lib/jobs/verdicts/url-table.ts';
import { failing, ORIGIN, snapshotOf } from '../../../support/fakes.ts';

const OTHER = 'https://other.example';
const request = {
  urls: [`${ORIGIN}/z%C3%9Cber`, `${OTHER}/cart`, `${ORIGIN}/cart`, `${ORIGIN}/cart/a|b`],
  snapshots: new Map([
    [ORIGIN, snapshotOf('User-agent: *\nDisallow: /cart')],
    [OTHER, failing('refused')],
  ]),
  crawlers: ['Googlebot', '-bot'].map(crawlerNamed),
  reading: null,
};
const judged = { ...request, ...buildUrlTable(request, () => {}) };
const rows = (view) => rowsInView(judged, { ...WHOLE_TABLE, ...view }, { inSitemap: new Set([0, 2]) });

test('each URL is judged by its own origin’s file, and counts once for a rule', () => {
  expect(judged.decisions.map(({ origin, outcome, hits }) => [origin, outcome, hits])).toEqual([
    [ORIGIN, 'allowed', 1],
    [ORIGIN, 'disallowed', 2],
    [OTHER, 'unconfirmed', 1],
  ]);
});

test('rows are filtered and sorted', () => {
  expect(rows({ text: 'CART ', filter: 'disallowed' })).toEqual([2, 3]);
  expect(rows({ filter: 'allowed' })).toEqual([0]);
  expect(rows({ rule: keyOf(judged.decisions[2]) })).toEqual([1]);
  expect([rows({ text: 'über' }), rows({ filter: 'sitemap' }), rows({ filter: 'blocked -bot' })]).toEqual([
    [0],
    [2],
    [2, 3],
  ]);
  expect(mergedColumns(judged)).toEqual([{ column: 0, tokens: ['Googlebot', '-bot'] }]);
  expect(rows({ sort: { by: 'Googlebot', reversed: false } })).toEqual([2, 3, 1, 0]);
  expect(rows({ sort: { by: '', reversed: true } })).toEqual([1, 0, 3, 2]);
});

test('a detail sorts numbers by size, and rows without it stay last', () => {
  const words = [100, null, 9, 20];
  const detailsOf = (url) => ({ words: words[judged.urls.indexOf(url)] });
  const sorted = (reversed) =>
    rowsInView(judged, { ...WHOLE_TABLE, sort: { by: sortByDetail('words'), reversed } }, { detailsOf });
  expect([sorted(false), sorted(true)]).toEqual([
    [2, 3, 0, 1],
    [0, 3, 2, 1],
  ]);
});

test('exports hold the rows shown, as text', () => {
  const [csv, json, markdown] = EXPORT_FORMATS.map((format) =>
    [...exportTable(judged, [3], [], format)].join(''),
  );
  expect(csv).toBe(
    `\ufeffurl,Googlebot,Googlebot line,"'-bot","'-bot line"\r\n${ORIGIN}/cart/a|b,disallowed,2,disallowed,2\r\n`,
  );
  expect(JSON.parse(json)).toMatchObject({
    formatVersion: 1,
    rows: [{ verdicts: { Googlebot: { outcome: 'disallowed', rule: { line: 2 } } } }],
  });
  expect(markdown).toContain('/cart/a\\|b | Blocked (line 2) |');
});

test.each([
  [201, (index) => `https://site${index}.example/`, '200 sites'],
  [1_000_001, (index) => `${ORIGIN}/${index}`, '1,000,000 rows'],
])('%i is past a limit, and nothing is added', async (length, urlAt, limit) => {
  const urls = Array.from({ length }, (_, index) => urlAt(index));
  await expect(gatherUrls([{ urls, skipped: [] }], { name: 'list' })).rejects.toThrow(limit);
  expect([NO_URLS.urls.length, NO_URLS.origins.size]).toEqual([0, 0]);
});
