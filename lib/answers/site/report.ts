import { type Html, html, htmlDocument, htmlTable } from '../../base/text/html.ts';
import { clip, formatNumber, listOf } from '../../base/text/phrases.ts';
import { STATUS_LABELS } from '../diagnosis/summary.ts';
import { foldersUnder } from './folders.ts';
import type { Judgement } from './judge.ts';
import { STATUSES } from './page.ts';
import type { Lead, PageGroup, Section } from './sections.ts';
import { DRAFT_NOTICE, leadOf } from './sections.ts';
import { STATUS_TONES } from './summary.ts';

const MOST_PAGES = 15;
const MOST_FOLDERS = 15;

export interface PagesReport {
  /** The origin that is left out of the URLs shown, if they have one. */
  site: string | null;
  judgement: Judgement;
  sections: Section[];
  /** How the pages were got, and by which file they were judged. */
  notices: string[];
  /** In place of the question of whether pages can be indexed, and of its answer. */
  lead?: Lead & { title: string };
  now: number;
}

/** One printable file for a client: what is wrong, what it costs, and what to do. */
export function pagesAsHtml({
  site,
  judgement: { summary, rows, gaps },
  sections,
  notices,
  lead,
  now,
}: PagesReport): string {
  const [{ counts }, host] = [summary, site ? new URL(site).host : ''];
  const short = (text: string): string => clip(site ? text.replaceAll(`${site}/`, '/') : text, 300);
  function entry({ tone, title, aside, text, fix, pages, finding }: PageGroup): Html {
    const hasDetails = pages.some(({ detail }) => detail);
    const cells = pages
      .slice(0, MOST_PAGES)
      .map(({ url, detail }) => [html`<code>${short(url)}</code>`, ...(hasDetails ? [short(detail)] : [])]);
    // A client answers the question, and keeps no policy file.
    const advice = finding?.severity === 'info' && finding.question ? '' : fix;
    return html`<section class="entry long ${tone}"><h3>${title} <span class="muted">${aside}</span></h3><p>${text}</p>${
      advice && html`<p><strong>What to do:</strong> ${advice}</p>`
    }${cells.length > 0 && htmlTable(hasDetails ? ['URL', 'What we saw'] : ['URL'], cells)}${
      pages.length > MOST_PAGES &&
      html`<p class="muted">And ${formatNumber(pages.length - MOST_PAGES)} more. The CSV has them all.</p>`
    }</section>`;
  }
  const shown = lead ? [] : STATUSES.toReversed().filter((status) => counts[status] > 0);
  const folders = foldersUnder(
    rows.filter(({ role }) => role === 'page'),
    site ? `${site}/` : '',
  ).slice(0, MOST_FOLDERS);
  const { tone, headline, remark } = lead ?? leadOf(summary);
  const crawlers = listOf([...new Set(rows.map(({ token }) => token))]);

  const bar = html`<div class="stacked">${shown.map((status) => html`<i class="${STATUS_TONES[status]}" style="flex:${String(counts[status])}"></i>`)}</div>
<p class="legend">${shown.map((status) => html`<span class="${STATUS_TONES[status]}"><b class="toned">${counts[status]}</b> ${STATUS_LABELS[status].toLowerCase()}</span>`)}</p>`;
  const body = html`<section class="summary ${tone}"><h2>${headline}</h2><p>${remark}</p>${notices.includes(DRAFT_NOTICE) && html`<p><strong>${DRAFT_NOTICE}</strong></p>`}</section>
${shown.length > 0 && bar}
${sections.map(([heading, problems]) => html`<h2>${heading}</h2>${problems.map(entry)}`)}
${
  folders.length > 1 &&
  shown.length > 1 &&
  html`<h2>By folder</h2>${htmlTable(
    ['Folder', 'Pages', ...shown.map((status) => STATUS_LABELS[status])],
    folders.map(({ prefix, pages, counts: inside }) => [
      html`<code>${short(prefix)}</code>`,
      pages.length,
      ...shown.map((status) => inside[status]),
    ]),
  )}`
}
<h2>How this was checked</h2><p>${crawlers && `Each page was judged for ${crawlers}. `}${notices.filter((notice) => notice !== DRAFT_NOTICE).map((notice) => `${notice} `)}A page that can be indexed may still be left out by a search engine’s own choice.</p>
${gaps.length > 0 && html`<p>Not checked:</p><ul>${gaps.slice(0, MOST_PAGES).map(({ url, reason }) => html`<li>${short(`${url}: ${reason}.`)}</li>`)}</ul>`}`;
  return htmlDocument(
    lead
      ? `${host && `${host}: `}${lead.title}`
      : `Can ${host ? `the pages of ${host}` : 'these pages'} be indexed?`,
    now,
    body,
  );
}
