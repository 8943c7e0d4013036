import { type Html, html, htmlDocument, htmlTable } from '../../base/text/html.ts';
import { count, formatDuration, formatNumber } from '../../base/text/phrases.ts';
import { pathOf } from '../../base/url/parse.ts';
import type { Purpose } from '../../engine/crawlers/types.ts';
import { DAY, HOUR } from '../../net/snapshot/freshness.ts';
import type { UrlBatch } from '../inputs/batch.ts';
import type { LogAnswer } from './answer-parts.ts';
import { answersOf } from './answers.ts';
import { describeDoubts, describeLines, sampleTable, whyNoAnswer } from './reading-summary.ts';
import { canAnswer, type LogReport } from './report.ts';

const MOST_ROWS = 100;

const SERIES: [label: string, colour: string, purposes: Purpose[]][] = [
  ['Search', '#4c5fe0', ['search']],
  ['AI training', '#e8862a', ['ai-training']],
  ['AI search and user fetches', '#1f9e89', ['ai-search', 'user-fetch']],
  ['Other bots', '#a5adbb', ['seo', 'ads', 'social', 'archive', 'other']],
];

export interface Chart {
  caption: string;
  legend: { label: string; colour: string }[];
  /** Heights are in per cent of the tallest column. */
  columns: { title: string; parts: { colour: string; height: number }[] }[];
  from: string;
  to: string;
}

/** Null if the log has too little time in it to draw. */
export function chartOf({ timeline: { stepMs, steps } }: LogReport): Chart | null {
  const stamp = (time = 0): string =>
    new Date(time)
      .toISOString()
      .slice(0, stepMs < DAY ? 16 : 10)
      .replace('T', ' ');
  const amounts = steps.map(({ requests }) =>
    SERIES.map(([, , purposes]) => purposes.reduce((total, purpose) => total + (requests[purpose] ?? 0), 0)),
  );
  const totals = amounts.map((parts) => parts.reduce((a, b) => a + b));
  const most = Math.max(1, ...totals);
  if (steps.length < 2) return null;
  return {
    caption: `Requests per ${stepMs === HOUR ? 'hour' : stepMs === DAY ? 'day' : formatDuration(stepMs)}, at most ${formatNumber(most)} (UTC)`,
    legend: SERIES.filter((_, series) => amounts.some((parts) => parts[series])).map(([label, colour]) => ({
      label,
      colour,
    })),
    columns: amounts.map((parts, index) => ({
      title: `${stamp(steps[index]?.from)}: ${count(totals[index] ?? 0, 'request')}`,
      parts: SERIES.map(([, colour], series) => ({ colour, height: (100 * (parts[series] ?? 0)) / most })),
    })),
    from: stamp(steps[0]?.from),
    to: stamp(steps.at(-1)?.from),
  };
}

const chartHtml = ({ caption, legend, columns, from, to }: Chart): Html =>
  html`<p class="muted">${caption} ${legend.map(({ label, colour }) => html` <span style="color:${colour}">■</span> ${label}`)}</p>
<div class="columns" role="img" aria-label="${caption}">${columns.map(({ title, parts }) => html`<div title="${title}">${parts.map(({ colour, height }) => html`<i style="height:${height.toFixed(1)}%;background:${colour}"></i>`)}</div>`)}</div>
<p class="muted ends"><span>${from}</span><span>${to}</span></p>`;

export function logAsHtml(report: LogReport, now: number, more: LogAnswer[] = []): string {
  const [chart, doubts, sample] = [chartOf(report), describeDoubts(report), sampleTable(report)];
  const sections = [...answersOf(report), ...more].map(
    ({ question, tone, answer, notes, table, isWorkList }, index) =>
      html`<h2>${question}</h2><div class="summary ${tone}"><h3>${answer}</h3>${notes.map((note) => html`<p class="muted">${note}</p>`)}</div>${index === 0 && chart && chartHtml(chart)}
${table && htmlTable(table.titles, isWorkList ? table.rows : table.rows.slice(0, MOST_ROWS))}${table && !isWorkList && table.rows.length > MOST_ROWS && html`<p class="muted">And ${table.rows.length - MOST_ROWS} more.</p>`}`,
  );
  return htmlDocument(
    `What crawlers do${report.host ? ` on ${report.host}` : ''}`,
    now,
    html`${doubts && canAnswer(report) && html`<div class="summary warn"><h2>${doubts}</h2></div>`}<p>${[describeLines(report), ...report.problems].join(' ')}</p>${canAnswer(report) ? sections : html`<h2>${whyNoAnswer(report)}</h2>`}
${sample && html`<h2>How the log was read</h2><p class="muted">Its first lines from bots:</p>${htmlTable(sample.titles, sample.rows)}`}`,
  );
}

export const logAsRows = ({ crawlers, isJudged }: LogReport): (string | number | null)[][] => [
  [
    'token',
    'purpose',
    'requests',
    'bytes',
    'disallowed',
    'verified',
    'impostor',
    'impostor_disallowed',
    'not_checked',
    'robots_txt',
    'crawl_delay',
    'sooner_than_delay',
    'draft_requests',
    'draft_bytes',
    'draft_urls',
    'product',
  ],
  ...crawlers.map(
    ({
      token,
      purpose,
      product,
      requests,
      bytes,
      disallowed,
      identity: { verified, impostor, unchecked },
      robotsTxt,
      delay,
      draft,
    }) =>
      [
        token,
        purpose,
        requests,
        bytes,
        isJudged ? disallowed : null,
        verified.requests,
        impostor.requests,
        impostor.disallowed,
        unchecked.requests,
        robotsTxt.requests,
        delay?.seconds,
        delay?.sooner,
        draft?.requests,
        draft?.bytes,
        draft?.urls,
        product,
      ].map((cell) => cell ?? null),
  ),
];

/** The logged paths as URLs of a site, each weighted by its requests. */
export function pathsAsBatch(paths: [string, number][], origin: string): UrlBatch {
  const urls = paths.map(([path]) => origin + pathOf(`http://site${path}`));
  return {
    urls,
    skipped: [],
    numbers: new Map([['Crawler requests', paths.map(([, requests]) => requests)]]),
  };
}
