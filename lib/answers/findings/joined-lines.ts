import type { LineEdit } from './finding.ts';

export const ESCAPED_BREAK = /(?:\\r)?\\n|\\r|`r`n|`n|<br ?\/?>/gi;
const NEXT_KEY =
  /(?<=[^\s,;|])[ \t,;|]*(?=(?:user-agent|disallow|(?<!dis)allow|crawl-delay)\s*:|sitemap:\s*https?:)/gi;
const HAS_KEY = /(?:user-agent|allow|sitemap|crawl-delay)\s*:/i;

/** The lines that one line was meant to be. Only one, if nothing is missing. */
function intendedLines(text: string): string[] {
  if (!HAS_KEY.test(text)) return [text];
  const escaped = text.split(ESCAPED_BREAK);
  if (escaped.slice(1).some((line) => HAS_KEY.test(line))) return escaped;
  // Prose in a comment may mention a key. A whole file that starts with a comment has a group too.
  const hash = text.indexOf('#');
  const isWholeFile = /user-agent\s*:\s*\S+\s+(?:dis)?allow\s*:/i.test(text);
  const content = hash < 0 || isWholeFile ? text : text.slice(0, hash);
  const parts = content.split(NEXT_KEY).filter((part, index) => index === 0 || part !== '');
  const isJoined =
    parts.length > 1 &&
    (isWholeFile || /^\s*(?:user-agent|(?:dis)?allow|sitemap|crawl-delay)\s*:/i.test(text));
  return isJoined ? [...parts.slice(0, -1), parts.at(-1) + text.slice(content.length)] : [text];
}

/** Lines that hold several directives, each with the lines that were meant. */
export function findJoinedLines(lines: readonly string[], hasDirectives: boolean): LineEdit[] {
  return lines.flatMap((text, index) => {
    // In a file that works, a comment is only a comment.
    const intended = hasDirectives && /^\s*#/.test(text) ? [] : intendedLines(text);
    return intended.length > 1 ? [{ line: index + 1, lines: intended }] : [];
  });
}
