// A check of a whole site spends most of its time here. A general tokenizer looks at each character in
// JavaScript, and is slower than these searches. A test compares the two.

import { decodeHTML, decodeHTMLAttribute } from 'entities/decode';
import type { MarkupHandlers } from './markup.ts';

/** These only style a few words, and can be half of a page's tags. They are never reported. */
const STYLING = 'code|em|strong|b|i|u|sub|sup|tt|kbd|samp|var|abbr|acronym|cite|mark|small';
const STYLING_NAME = new RegExp(`^(?:${STYLING})$`);
const BARE_STYLING = `/?(?:${STYLING})(?: class="[^"<]*")?>`;
const STYLING_TAGS = new RegExp(`<${BARE_STYLING}`, 'gi');
/** A tag's name, with the end of the tag if only a class stands before it. Else a comment or a declaration. */
const MARKUP = new RegExp(
  `<(?!${BARE_STYLING})(?:(/?)([a-z][^\\t\\n\\f\\r />]*)(?: class="[^"]*"(?=>))?(>?)|[!?](?:--)?|/[^a-z])`,
  'gi',
);
const ATTRIBUTE =
  /[\t\n\f\r /]*(?:(>|$)|(=?[^\t\n\f\r />=]*)(?:[\t\n\f\r ]*=[\t\n\f\r ]*(?:"([^"]*)"?|'([^']*)'?|([^\t\n\f\r >]*)))?(>)?)/y;
const COMMENT_END = /--!?>/g;
export const NO_ATTRIBUTES: Readonly<Record<string, string>> = {};

/** The elements that hold no tags, each with what ends it. */
const TEXT_ENDS = new Map(
  'script style title textarea xmp iframe noembed noframes'
    .split(' ')
    .map((tag) => [tag, new RegExp(`</${tag}[\\t\\n\\f\\r />]`, 'gi')]),
);

/** Where the next match starts, or the end. */
function find(pattern: RegExp, source: string, from: number): number {
  pattern.lastIndex = from;
  return pattern.exec(source)?.index ?? source.length;
}

const decoded = (text: string): string => (text.includes('&') ? decodeHTML(text) : text);
const asProse = (text: string): string => decoded(text.includes('<') ? text.replace(STYLING_TAGS, '') : text);

function after(char: string, source: string, from: number): number {
  return source.indexOf(char, from) + 1 || source.length;
}

/**
 * Reports tags and text in order, to each reader, with names in lower case. `class` may be left out. It keeps no
 * stack of open elements, so unclosed tags cost nothing and hide nothing.
 */
export function scanHtml(source: string, ...readers: MarkupHandlers[]): void {
  let at = 0;
  function textUpTo(end: number, read: (written: string) => string): void {
    const text = end > at && read(source.slice(at, end));
    at = end;
    if (!text) return;
    for (const reader of readers) reader.text(text);
  }

  /** Null if the page ends within the tag. */
  function readAttributes(): Record<string, string> | null {
    const attributes: Record<string, string> = {};
    for (ATTRIBUTE.lastIndex = at; ; ) {
      const match = ATTRIBUTE.exec(source) as RegExpExecArray;
      at = ATTRIBUTE.lastIndex;
      if (match[1] !== undefined) return match[1] ? attributes : null;
      const value = match[3] ?? match[4] ?? match[5] ?? '';
      attributes[(match[2] as string).toLowerCase()] ??= value.includes('&')
        ? decodeHTMLAttribute(value)
        : value;
      if (match[6]) return attributes;
    }
  }

  for (;;) {
    MARKUP.lastIndex = at;
    const match = MARKUP.exec(source);
    textUpTo(match?.index ?? source.length, asProse);
    if (!match) return;
    if (match[2] === undefined) {
      at = after('>', source, match[0] === '<!--' ? find(COMMENT_END, source, at + 2) : at);
      continue;
    }
    at += match[0].length;
    const attributes = match[3] ? NO_ATTRIBUTES : readAttributes();
    if (!attributes) return;
    const tag = match[2].toLowerCase();
    if (!match[3] && STYLING_NAME.test(tag)) continue;
    for (const reader of readers) {
      if (match[1]) reader.close(tag);
      else reader.open(tag, attributes);
    }
    // `<title/>` and `<script/>` are whole elements in SVG, and are meant so elsewhere.
    const end = !match[1] && source[at - 2] !== '/' && TEXT_ENDS.get(tag);
    if (end) textUpTo(find(end, source, at), tag === 'title' || tag === 'textarea' ? decoded : String);
  }
}
