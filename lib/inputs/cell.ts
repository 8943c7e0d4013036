import { hasWebScheme } from '../url/parse.ts';
import { ADDRESS_PROBLEMS, readAddress } from '../url/typed.ts';

// A bare "example.com" could as well be a file's name in a title row.
const SCHEMELESS = /^(?:www\.[^\s/]+(?:\/|$)|[^\s/:@]+\.\p{L}{2,}(?::\d+)?\/)/iu;

/** Drops what spreadsheets and editors put around a value. */
function bareCell(cell: string): string {
  const text = cell.replace(/^[\s\u200b]+/, '').trimEnd();
  if (text[0] === 'h' || text[0] === '/')
    return text.endsWith('\u200b') ? bareCell(text.slice(0, 20_000).replace(/\u200b+$/, '')) : text;
  const wrapped = /^(?:=(?:HYPERLINK\()?"([^"]*)".*|<(.*)>|"(.*)"|“(.*)”|'(.*?)'?)$/is.exec(text);
  return (
    wrapped
      ?.slice(1)
      .find((part) => part !== undefined)
      ?.trim() ?? text
  );
}

/** 2 for a URL, 1 for a path, 0 for anything else. */
export function urlScore(cell: string): number {
  const text = bareCell(cell).slice(0, 300);
  return hasWebScheme(text) || SCHEMELESS.test(text) ? 2 : text[0] === '/' ? 1 : 0;
}

/** `base` is the origin that bare paths belong to. */
export function readCell(cell: string, base: string | null): { url: string } | { problem: string } {
  const text = bareCell(cell);
  if (text === '') return { problem: 'its URL column is empty' };
  if (text.includes('\ufffd'))
    return { problem: 'it has letters that are not UTF-8; save the file as “CSV UTF-8”' };
  if (/\shttps?:\/\/|[\t\n]/i.test(text)) return { problem: 'it holds more than one value' };
  const url = urlScore(text) > 0 ? readAddress(text, base) : 'not_web';
  return typeof url === 'string' ? { problem: ADDRESS_PROBLEMS[url] } : { url: url.href };
}
