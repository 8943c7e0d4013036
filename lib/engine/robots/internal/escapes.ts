import { escapeByte, escapeRawBytes } from '../../../base/text/encoding.ts';

const LONE_SURROGATES = /[\ud800-\udfff]/gu;
const NON_ASCII_OR_ESCAPE = /[%\u0080-\uffff]/;
// Everything outside RFC 3986's reserved and unreserved characters; `%` is among them.
const UNUSUAL = /[^\w.~:/?#[\]@!$&'()*+,;=-]/;
const UNRESERVED = /[\w.~-]/;

/** How each ASCII character, and each escaped byte, is spelled once normalised. */
interface Spelling {
  plain: string[];
  escaped: string[];
}

const spell = (size: number, keeps: (char: string) => boolean): string[] =>
  Array.from({ length: size }, (_, code) => {
    const char = String.fromCharCode(code);
    return keeps(char) ? char : escapeByte(code);
  });

const RFC: Spelling = {
  plain: spell(128, (char) => char === '%' || !UNUSUAL.test(char)),
  escaped: spell(256, (char) => UNRESERVED.test(char)),
};
const GOOGLE: Spelling = { plain: spell(128, () => true), escaped: spell(256, () => false) };

/** Every reading leaves such a text as it is. */
export const isPlain = (text: string): boolean => !UNUSUAL.test(text);

/** RFC 9309 §2.2.2, for patterns and paths alike. */
export const normaliseForRfc = (text: string): string => (isPlain(text) ? text : respell(text, RFC));

/** Google's parser does this to patterns only. */
export const normaliseForGoogle = (pattern: string): string =>
  NON_ASCII_OR_ESCAPE.test(pattern) ? respell(pattern, GOOGLE) : pattern;

/** RFC 9309 §2.2.3: `%2A` and `%24` stand for a literal `*` and `$`. */
export const revealSpecials = (text: string): string =>
  text.includes('%2') ? text.replaceAll('%2A', '*').replaceAll('%24', '$$') : text;

function hexValue(code: number): number {
  if (code >= 48 && code <= 57) return code - 48;
  const letter = code | 32;
  return letter >= 97 && letter <= 102 ? letter - 87 : Number.NaN;
}

function respell(text: string, { plain, escaped }: Spelling): string {
  let result = '';
  let copied = 0;
  for (let at = 0; at < text.length; ) {
    const code = text.charCodeAt(at);
    let end = at + 1;
    let spelled = plain[code];
    if (code >= 0xdc80 && code <= 0xdcff) spelled = escapeByte(code & 0xff);
    else if (spelled === undefined) {
      while (text.charCodeAt(end) > 127) end++;
      spelled = escapeNonAscii(text.slice(at, end));
    } else if (code === 37) {
      const byte = hexValue(text.charCodeAt(end)) * 16 + hexValue(text.charCodeAt(end + 1));
      if (byte >= 0) {
        spelled = escaped[byte] as string;
        end += 2;
      }
    }
    if (end - at > 1 || spelled.length > 1) {
      result += text.slice(copied, at) + spelled;
      copied = end;
    }
    at = end;
  }
  return result + text.slice(copied);
}

function escapeNonAscii(run: string): string {
  if (run.search(LONE_SURROGATES) < 0) return encodeURIComponent(run);
  return escapeRawBytes(run).replace(/[^\0-\x7f]+/g, encodeURIComponent);
}
