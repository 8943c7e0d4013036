import { Parser } from 'htmlparser2';
import { describeProblem } from '../fetch/failure-wording.ts';
import { type Fetched, isSuccess } from '../fetch/resource.ts';
import { readUpTo } from '../text/bytes.ts';
import { messageOf } from '../text/phrases.ts';
import { decodeUserFile } from '../text/user-file.ts';
import { parseWebUrl } from '../url/parse.ts';
import { withoutCredentials } from '../url/typed.ts';
import { readCell } from './cell.ts';
import type { SkippedRow, UrlBatch } from './url-list.ts';

/** The sitemap protocol's own limit, which also holds once unpacked. */
export const SITEMAP_BYTES = 50 * 1024 * 1024;
const MOST_SITEMAPS = 200;
/** An index, an index inside it, and its sitemaps. */
const DEEPEST_SITEMAP = 3;

const SLICE = 256 * 1024;
const DEEPEST_ELEMENT = 64;

interface Sitemap {
  pages: string[];
  sitemaps: string[];
  isCutOff: boolean;
}

/** Walks sitemaps and their indexes, one file at a time. A file that fails is listed with the cause. */
export async function* readSitemaps(
  roots: readonly string[],
  fetch: (url: string) => Promise<Fetched>,
): AsyncGenerator<UrlBatch & { sitemap: string }> {
  const queue = new Map(roots.map((url) => [url, 1]));
  let read = 0;
  for (const [sitemap, depth] of queue) {
    const skip = (problem: string, text = sitemap): SkippedRow => ({
      place: text === sitemap ? 'sitemap' : sitemap,
      text: withoutCredentials(text),
      problem,
      isHarmless: false,
    });
    if (read++ === MOST_SITEMAPS) {
      yield {
        sitemap,
        urls: [],
        skipped: [skip(`it and ${queue.size - read} more are past the limit of ${MOST_SITEMAPS} sitemaps`)],
      };
      return;
    }
    const batch = { sitemap, urls: [] as string[], skipped: [] as SkippedRow[] };
    try {
      if (depth > DEEPEST_SITEMAP) throw new Error(`it is nested more than ${DEEPEST_SITEMAP} levels deep`);
      if (!parseWebUrl(sitemap)) throw new Error('it is not a full http(s) URL');
      const { pages, sitemaps, isCutOff } = await parseSitemap(await fetch(sitemap));
      for (const url of sitemaps) if (!queue.has(url)) queue.set(url, depth + 1);
      for (const page of pages) {
        const result = /^https?:/i.test(page)
          ? readCell(page, null)
          : { problem: 'it is not a full http(s) URL' };
        if ('url' in result) batch.urls.push(result.url);
        else batch.skipped.push(skip(result.problem, page));
      }
      if (isCutOff) batch.skipped.push(skip('it ends too early, so URLs may be missing'));
    } catch (error) {
      batch.skipped.push(skip(messageOf(error)));
    }
    yield batch;
  }
}

async function parseSitemap(fetched: Fetched): Promise<Sitemap> {
  const { status, body } = fetched;
  if (!isSuccess(status)) throw new Error(describeProblem(fetched));
  const bytes =
    body[0] === 0x1f && body[1] === 0x8b && body.length <= SITEMAP_BYTES ? await gunzip(body) : body;
  if (bytes.length > SITEMAP_BYTES) throw new Error('it is over the limit of 50 MiB');
  const text = decodeUserFile(bytes).trimStart();
  if (text === '') throw new Error('it is empty');
  if (text[0] === '<') return parseXml(text);
  return {
    pages: text
      .split(/[\r\n]+/)
      .map((line) => line.trim())
      .filter(Boolean),
    sitemaps: [],
    isCutOff: false,
  };
}

function gunzip(bytes: Uint8Array): Promise<Uint8Array> {
  const unpacked = new Blob([bytes as Uint8Array<ArrayBuffer>])
    .stream()
    .pipeThrough(new DecompressionStream('gzip'));
  return readUpTo(unpacked as ReadableStream<Uint8Array>, SITEMAP_BYTES + 1).catch(() =>
    Promise.reject(new Error('its gzip data is damaged')),
  );
}

/** The parser expands no custom entities and fetches nothing. */
async function parseXml(text: string): Promise<Sitemap> {
  const sitemap: Sitemap = { pages: [], sitemaps: [], isCutOff: false };
  const open: string[] = [];
  let prefix = '';
  let content = '';
  const parser = new Parser(
    {
      onopentagname(name) {
        if (open.length === 0) {
          if (!/(?:^|:)(?:urlset|sitemapindex)$/.test(name))
            throw new Error(`it is not a sitemap, but starts with <${name.slice(0, 40)}>`);
          prefix = name.slice(0, name.indexOf(':') + 1);
        }
        if (open.push(name) > DEEPEST_ELEMENT)
          throw new Error(`its elements nest more than ${DEEPEST_ELEMENT} deep`);
        content = '';
      },
      ontext(piece) {
        content += piece;
      },
      onclosetag(name, isImplied) {
        open.pop();
        // Deeper ones are an image's or a video's address, not the page's.
        if (isImplied || name !== `${prefix}loc` || open.length !== 2) return;
        (open[1] === `${prefix}sitemap` ? sitemap.sitemaps : sitemap.pages).push(content.trim());
      },
    },
    { xmlMode: true },
  );
  for (let at = 0; at < text.length; at += SLICE) {
    // Lets a page stay responsive while a large file is read.
    if (at > 0) await new Promise((resolve) => setTimeout(resolve));
    parser.write(text.slice(at, at + SLICE));
  }
  // Anything still open here was never closed.
  sitemap.isCutOff = open.length > 0;
  return sitemap;
}
