import { strToU8, zipSync } from 'fflate';
import { page } from '../../scripts/support/site.ts';
import { ORIGIN } from './fakes.ts';

/** A page with a text of its own. */
export const article = (subject, links = [], head = '') =>
  page(
    `<main><h1>${subject}</h1><p>${`All about the ${subject}, and how to use it every day. `.repeat(6)}</p></main><nav>${links.map((href) => `<a href="${href}">more</a>`).join('')}</nav>`,
    head,
  );

export const sitemapOf = (paths, origin = ORIGIN) =>
  `<urlset>${paths.map((path) => `<url><loc>${origin}${path}</loc></url>`).join('')}</urlset>`;

export const zipOf = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)])));

export const searchConsoleZip = (reason, urls) =>
  zipOf({
    'Chart.csv': 'Date,Affected pages\n2026-12-01,2\n',
    'Table.csv': `URL,Last crawled\n${urls.map((url) => `${url},2026-11-30`).join('\n')}`,
    'Metadata.csv': `Property,Value\nSitemap,All known pages\nIssue,"${reason}"`,
  });
