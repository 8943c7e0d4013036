import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js';
import sniffEncoding from 'html-encoding-sniffer';
import { PAGE_BYTES } from '../../answers/diagnosis/causes/page_too_large.ts';
import type { Served } from '../../answers/diagnosis/types.ts';
import { blankDocument, PAGE_HEADERS } from '../../answers/signals/page.ts';
import { scanMarkup } from '../../base/text/markup.ts';
import type { Fetched } from '../../net/fetch/resource.ts';
import { headerValue } from '../../net/fetch/transport.ts';
import { contentReader } from './html-content.ts';
import { tagReader } from './html-tags.ts';

function decodePage(body: Uint8Array, type: string): string {
  const label = /charset\s*=\s*["']?([^"';\s]+)/i.exec(type)?.[1];
  return legacyHookDecode(
    body,
    sniffEncoding(body, { transportLayerEncodingLabel: label, defaultEncoding: 'UTF-8' }),
  );
}

/** The page as it was served. No script runs, so tags that one would add are not seen. */
export function servedFrom({
  url,
  status,
  failure,
  redirects,
  headers,
  headersJoined,
  body,
}: Fetched): Served {
  const unread = { url, status, failure, redirects, text: '', isShell: false, overLimit: null };
  if (status === null) return { ...unread, page: null };
  const kept = headers.filter(([name]) => PAGE_HEADERS.has(name));
  const response = { url, status, redirects, headers: kept, headersJoined: headersJoined ?? false };
  const type = headerValue(headers, 'content-type') ?? 'html';
  if (!/html/i.test(type) && body.length > 0)
    return { ...unread, page: { response, document: blankDocument(url) } };

  const html = decodePage(body, type);
  const [tags, reader] = [tagReader(url), contentReader()];
  scanMarkup(html, 'html', tags, reader);
  const { text, isShell, hasWholeMain, ...found } = reader.finish(html, tags.document.resources);
  // A slice of a string keeps the whole of it in memory, and a copy does not.
  return structuredClone({
    ...unread,
    page: { response, document: { ...tags.document, ...found } },
    text,
    isShell,
    overLimit: body.length <= PAGE_BYTES ? null : hasWholeMain ? 'after_content' : 'within_content',
  });
}
