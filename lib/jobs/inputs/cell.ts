import { hasWebScheme } from '../../base/url/parse.ts';
import { ADDRESS_PROBLEMS, readAddress } from '../../base/url/typed.ts';

const BULLET = /^(?:[•·▪◦‣–—]\s*|[-*+>]\s+|\(?\d{1,7}[.):]\s+)(?:\[[ x]\]\s+)?/;
const WRAPPED =
  /^(?:=(?:HYPERLINK\()?"([^"]*)".*|\[[^\]]*\]\((\S+)\)|<(.*)>|`(.*)`|"(.*)"|“(.*)”|'(.*?)'?)$/is;

const BARE_HOST =
  /^(?:[^\s/:@]+:[^\s/]*@)?(localhost|\d+(?:\.\d+){3}|[\p{L}\d][\p{L}\d._-]*\.(?:\p{L}{2,}|xn--[\w-]+))(:\d+)?([/?]|$)/iu;
const FILE_NAME =
  /\.(?:csv|tsv|txt|xlsx?|xml|json|html?|php|aspx?|pdf|docx?|jpe?g|png|gif|svg|webp|css|js)$/i;

// A space may be part of a path, but a status, a dash or a remark after one is not.
const REMARK = / {2}| (?:\d{3}(?: |$)|[-–—→=#|([])/;

/** Drops what spreadsheets, editors and documents put around a value. */
function bareCell(cell: string): string {
  let text = cell.replace(/^[\s\u200b]+/, '').trimEnd();
  while (text.endsWith('\u200b')) text = text.slice(0, -1).trimEnd();
  if (text[0] === 'h' || text[0] === '/') return text;
  text = text.replace(BULLET, '');
  return (
    WRAPPED.exec(text)
      ?.slice(1)
      .find((part) => part !== undefined)
      ?.trim() ?? text
  );
}

/** Whether a cell starts as a URL, a path or a host name does. */
export function looksLikeUrl(cell: string): boolean {
  const text = bareCell(cell).slice(0, 300);
  if (hasWebScheme(text) || /^\/(?!\s|\/\s)/.test(text)) return true;
  const [, host, port, slash] = /^mailto:/i.test(text) ? [] : (BARE_HOST.exec(text) ?? []);
  return host !== undefined && Boolean(port || slash === '/' || !FILE_NAME.test(host));
}

/** Whether there is a URL anywhere in a cell, or something that was meant as one. */
export const holdsUrl = (cell: string): boolean =>
  looksLikeUrl(cell) || /:\/|(?:^|\s)(?:\/|www\.)\w/.test(cell);

export type CellValue = { url: string } | { problem: string; needsSite?: boolean };

/** `base` is the origin that bare paths belong to. */
export function readCell(cell: string, base: string | null): CellValue {
  const text = bareCell(cell);
  if (text === '') return { problem: 'its URL column is empty' };
  if (text.includes('\ufffd')) return { problem: 'some of its letters were lost when the file was saved' };
  if (/\s(?:https?:\/\/|\/\w)|[\t\n]/i.test(text)) return { problem: 'it holds more than one value' };
  const address = FILE_NAME.test(text) ? text : (text.split(REMARK, 1)[0] as string);
  const url = looksLikeUrl(address) ? readAddress(address, base) : 'not_web';
  return typeof url === 'string'
    ? { problem: ADDRESS_PROBLEMS[url], needsSite: url === 'needs_site' }
    : { url: url.href };
}

/** Commas, semicolons and bars are legal in a URL. This tells what the first one in a line seems to be. */
export function separatorRole(line: string, separator: string): 'separates' | 'part_of_url' | 'unclear' {
  const at = line.indexOf(separator);
  const [before, after] = [line.slice(0, at), line.slice(at + 1).trimEnd()];
  const [next = ''] = after.split(separator, 1);
  if (!looksLikeUrl(before) || before.endsWith('"') || /^(?:$|["\s]|https?:)/.test(next)) return 'separates';
  if (/\s/.test(after)) return 'separates';
  if (before.includes('?') || /[=/]/.test(next) || FILE_NAME.test(after)) return 'part_of_url';
  const isNumber = /^[\d.]+%?$/.test(next) && !/\d$/.test(before);
  return isNumber || /^\p{Lu}/u.test(next) ? 'separates' : 'unclear';
}
