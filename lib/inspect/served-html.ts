import { PAGE_BYTES } from '../diagnosis/causes/page_too_large.ts';
import type { Served } from '../diagnosis/types.ts';
import type { Fetched } from '../fetch/resource.ts';
import { headerValue } from '../fetch/transport.ts';
import { blankDocument, PAGE_HEADERS, type PageDocument } from '../signals/page.ts';
import { scanMarkup } from '../text/markup.ts';
import { decodeUserFile } from '../text/user-file.ts';
import { parseUrl, parseWebUrl, withoutLogin } from '../url/parse.ts';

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

const UNSEEN_TEXT = new Set(['script', 'style', 'title']);
const INERT = new Set(['noscript', 'template']);
const INLINE = /^(?:a|b|i|u|em|strong|span|su[bp]|wbr)$/;
const LONGEST_TEXT = 200_000;
const MOST_TAGS = 500;

/** The page as it was served. No script runs, so tags that one would add are not seen. */
export function servedFrom({ url, status, failure, redirects, headers, body }: Fetched): Served {
  const isHtml = /html/i.test(headerValue(headers, 'content-type') ?? 'html');
  const { document, text } = readHtml(isHtml ? decodeUserFile(body) : '', url);
  const kept = headers.filter(([name]) => PAGE_HEADERS.has(name));
  const page =
    status === null
      ? null
      : { response: { url, status, redirects, headers: kept, headersJoined: false }, document };
  return { url, status, failure, redirects, page, text, isOverLimit: isHtml && body.length > PAGE_BYTES };
}

function readHtml(html: string, url: string): { document: PageDocument; text: string } {
  const document = blankDocument(url);
  let [inHead, inside, inert, text] = [true, '', 0, ''];
  const add = <Item>(list: Item[], item: Item): unknown => list.length < MOST_TAGS && list.push(item);
  function addResource(kind: 'script' | 'style', address = ''): void {
    const resource = address && parseWebUrl(address, document.baseUrl);
    if (resource) add(document.resources, { url: withoutLogin(resource.href), kind });
  }
  function addText(piece: string): void {
    if (text.length < LONGEST_TEXT && !(piece.trim() === '' && text.endsWith(' '))) text += piece;
  }
  scanMarkup(html, 'html', {
    open(tag, { name, content, rel, href, hreflang, src, type = '', 'http-equiv': header }) {
      const kind = tag === 'script' ? type.toLowerCase() : '';
      if (tag === 'meta' && name && content !== undefined) add(document.metas, { name, content });
      if (INERT.has(tag)) inert++;
      if (!INLINE.test(tag)) addText(' ');
      inside = kind === 'application/ld+json' ? kind : tag;
      if (inside === kind) document.jsonLd.push('');
      // A crawler that renders reads nothing in these, and they do not end the head.
      if (inert > 0) return;
      inHead &&= BEFORE_BODY.has(tag);
      if (kind === 'application/rsl+xml') document.hasInlineRsl = true;
      if ((tag === 'script' && !kind.startsWith('application/')) || kind.endsWith('javascript'))
        document.hasScript = true;
      if (tag === 'script') addResource('script', src);
      if (tag === 'base' && href && document.baseUrl === url)
        document.baseUrl = parseUrl(href, url)?.href ?? url;
      if (tag === 'meta' && header?.toLowerCase() === 'refresh') document.refresh ??= content ?? null;
      if (tag !== 'link' || !rel || href === undefined) return;
      if (/\bstylesheet\b/i.test(rel)) addResource('style', href);
      else if (/canonical|license|alternate/i.test(rel))
        add(document.links, { rel, href, type, hreflang, inHead });
    },
    text(piece) {
      if (inside === 'application/ld+json') document.jsonLd[document.jsonLd.length - 1] += piece;
      else if (!UNSEEN_TEXT.has(inside)) {
        if (inert === 0 && piece.trim()) inHead = false;
        addText(piece);
      }
    },
    close(tag) {
      inside = '';
      if (INERT.has(tag) && inert > 0) inert--;
      if (!INLINE.test(tag)) addText(' ');
    },
  });
  return { document, text: text.replace(/\s+/g, ' ').trim() };
}
