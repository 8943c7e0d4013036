import { html, htmlDocument, htmlTable } from '../../base/text/html.ts';
import { siteName } from '../drafts/open.ts';
import { brokenIn, cellsOf, SITE_COLUMNS, summariseSites } from './site-columns.ts';
import type { SiteRow } from './site-row.ts';

export const sitesAsRows = (rows: readonly SiteRow[]): string[][] => [
  Object.keys(SITE_COLUMNS),
  ...rows.map((row) => cellsOf(row).map(({ text }) => text)),
];

export const sitesAsJson = (rows: readonly (SiteRow & { change?: string | null })[]): object => ({
  formatVersion: 1,
  sites: rows,
});

export function sitesAsHtml(rows: readonly SiteRow[], now: number): string {
  const table = htmlTable(
    Object.keys(SITE_COLUMNS),
    rows.map((row) =>
      cellsOf(row).map(({ text, tone }) => html`<span class="${tone ? `toned ${tone}` : ''}">${text}</span>`),
    ),
  );
  const entries = rows.flatMap(({ origin, departures, findings }) => {
    const all = [...(departures ?? []), ...brokenIn(findings ?? [])];
    return all.length > 0
      ? [
          html`<section class="entry warn"><h3>${siteName(origin)}</h3><ul>${all.map(({ title, effect }) => html`<li>${title}. <span class="muted">${effect}</span></li>`)}</ul></section>`,
        ]
      : [];
  });
  return htmlDocument(
    'robots.txt across sites',
    now,
    html`<div class="summary"><h2>${summariseSites(rows)}</h2></div>${table}${entries.length > 0 && html`<h2>What to look at</h2>${entries}`}`,
  );
}
