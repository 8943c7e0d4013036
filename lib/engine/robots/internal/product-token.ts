const BROWSER_PREFIX = /^mozilla\//;
const AFTER_COMPATIBLE = /compatible; *(?!msie)([\w.][^/;()]*)/;
const OTHER_THAN_A_BROWSER =
  /[ (;](?!applewebkit|build|chrome|firefox|gecko|mobile|safari|version)([\w.-]+)\/\d/;

function readToken(name: string): string {
  const inBrowserString =
    BROWSER_PREFIX.test(name) && (AFTER_COMPATIBLE.exec(name) ?? OTHER_THAN_A_BROWSER.exec(name))?.[1];
  const [product = ''] = (inBrowserString || name).split(/[/(;]| \+?http| v?\d[\d.]*(?: |$)/, 1);
  return product.trim();
}

const MOST_REMEMBERED = 1000;
const tokens = new Map<string, string>();

/**
 * The name to look for in a file, in lower case. Callers often pass their whole User-Agent header:
 * `MyBot/1.0` and `Mozilla/5.0 (compatible; MyBot/1.0)` both give `mybot` (RFC 9309 §2.2.1).
 */
export function productToken(name: string): string {
  let token = tokens.get(name);
  if (token === undefined) {
    token = readToken(name.toLowerCase());
    if (tokens.size >= MOST_REMEMBERED) tokens.clear();
    tokens.set(name, token);
  }
  return token;
}
