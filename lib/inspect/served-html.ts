import type { Fetched } from '../fetch/resource.ts';
import { headerValue } from '../fetch/transport.ts';
import { PAGE_HEADERS, type Page, type PageDocument } from '../signals/page.ts';
import { scanMarkup } from '../text/markup.ts';
import { parseUrl } from '../url/parse.ts';

const BEFORE_BODY = new Set([
  'html',
  'head',
  'title',
  'base',
  'link',
  'meta',
  'script',
  'style',
  'noscript',
  'template',
]);

/** The page as it was served. No script runs, so tags that one would add are not seen. */
export function pageOf({ url, status, redirects, headers, body }: Fetched): Page {
  const isHtml = /html/i.test(headerValue(headers, 'content-type') ?? 'html');
  return {
    response: {
      url,
      status: status ?? 0,
      redirects,
      headers: headers.filter(([name]) => PAGE_HEADERS.has(name)),
      headersJoined: false,
    },
    document: readHtml(isHtml ? new TextDecoder().decode(body) : '', url),
  };
}

function readHtml(html: string, url: string): PageDocument {
  const document: PageDocument = { url, baseUrl: url, metas: [], links: [], hasInlineRsl: false, jsonLd: [] };
  let inHead = true;
  let inJsonLd = false;
  scanMarkup(html, 'html', {
    open(tag, { name, content, rel, href, type = '' }) {
      inHead &&= BEFORE_BODY.has(tag);
      inJsonLd = tag === 'script' && type.toLowerCase() === 'application/ld+json';
      if (inJsonLd) document.jsonLd.push('');
      if (tag === 'script' && type.toLowerCase() === 'application/rsl+xml') document.hasInlineRsl = true;
      if (tag === 'base' && href && document.baseUrl === url)
        document.baseUrl = parseUrl(href, url)?.href ?? url;
      if (tag === 'meta' && name && content !== undefined) document.metas.push({ name, content });
      if (tag === 'link' && rel && href !== undefined) document.links.push({ rel, href, type, inHead });
    },
    text(text) {
      if (inJsonLd) document.jsonLd[document.jsonLd.length - 1] += text;
    },
    close() {
      inJsonLd = false;
    },
  });
  return document;
}
