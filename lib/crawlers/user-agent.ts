import { CATALOGUE } from './catalogue.ts';
import { findCrawler } from './lookup.ts';
import type { KnownCrawler } from './types.ts';

export const LONGEST_TOKEN = 64;
const LONGEST_USER_AGENT = 1000;

export const TOKEN_SHAPE = /^[\w.-]+(?: [\w.-]+)*$/;

const BROWSER_PART =
  /^(?:Mozilla|AppleWebKit|KHTML|Gecko|Chrome|Chromium|HeadlessChrome|CriOS|Safari|Firefox|FxiOS|Version|Mobile|Edg[A-Za-z]*|OPR|Opera|Presto|Trident|MSIE|SamsungBrowser|Build)$/i;

export type Resolved = { token: string } | { problem: string };

/** The robots.txt token in a bare name or in a whole User-Agent string. */
export function resolveToken(input: string): Resolved {
  const text = input
    .trim()
    .replace(/^user-agent:\s*/i, '')
    .replace(/^["']|["']$/g, '');
  if (text === '') return { problem: 'Type a crawler’s name or paste its User-Agent string.' };
  if (text === '*')
    return { problem: '“*” is a group, not a crawler. Any name that the file does not list falls under it.' };
  if (text.length > LONGEST_USER_AGENT) {
    return { problem: `A User-Agent string has at most ${LONGEST_USER_AGENT} characters.` };
  }
  if (TOKEN_SHAPE.test(text)) return asToken(text);
  if (!/[/(]/.test(text)) {
    return {
      problem: `“${text}” is not a crawler name: use letters, digits, “-”, “_” and “.”, one name at a time.`,
    };
  }

  // Links and addresses name the operator, not the crawler.
  const products = text.replace(/\+?https?:\/\/[^\s;)]+|[^\s;(]+@[^\s;)]+/g, ' ');
  const candidates = [...products.matchAll(/compatible;\s*([\w.-]+)|([A-Za-z][\w.-]*)\/[\w.]/g)]
    .map((match) => (match[1] ?? match[2]) as string)
    .filter((name) => !BROWSER_PART.test(name));
  // Its own name beats a mention, as in "Examplebot/1.0 (like Googlebot)".
  const name =
    candidates.find((each) => findCrawler(each)) ??
    candidates.find(
      (each) => /bot|crawl|spider/i.test(each) && !mentionedIn(products)?.token.endsWith(each),
    ) ??
    mentionedIn(products)?.token ??
    candidates[0];
  if (name) return asToken(name);
  return { problem: 'This User-Agent string is an ordinary browser’s: it names no crawler.' };
}

function asToken(name: string): Resolved {
  if (name.length > LONGEST_TOKEN)
    return { problem: `A crawler’s name has at most ${LONGEST_TOKEN} characters.` };
  return { token: findCrawler(name)?.token ?? name };
}

function mentionedIn(text: string): KnownCrawler | undefined {
  const words = ` ${text.toLowerCase().replace(/[^\w.-]+/g, ' ')} `;
  return CATALOGUE.find(({ token }) => words.includes(` ${token.toLowerCase()} `));
}

/** Fit to be sent as a header: not too long, and printable ASCII alone. */
export const isSendable = (userAgent: string): boolean =>
  userAgent.length <= LONGEST_USER_AGENT && /^[ -~]+$/.test(userAgent);

/** What the crawler sends, or a string of the usual shape where that is not on record. */
export const userAgentOf = ({ token, userAgent }: KnownCrawler): string =>
  userAgent ?? `Mozilla/5.0 (compatible; ${token})`;

/** Throws an error that says why the text names no crawler. */
export function tokenIn(text: string): string {
  const resolved = resolveToken(text);
  if ('problem' in resolved) throw new Error(resolved.problem);
  return resolved.token;
}
