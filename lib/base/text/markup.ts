import { Tokenizer } from 'htmlparser2';

export interface MarkupHandlers {
  open(name: string, attributes: Record<string, string | undefined>): void;
  close(name: string): void;
  text(text: string): void;
}

/**
 * Reports tags and text in order, to each reader; HTML names are in lower case. It keeps no stack of open elements,
 * so unclosed tags cost nothing and hide nothing. It expands no custom entities and fetches nothing.
 */
export function scanMarkup(source: string, kind: 'html' | 'xml', ...readers: MarkupHandlers[]): void {
  const handlers: MarkupHandlers = {
    open(name, attributes) {
      for (const reader of readers) reader.open(name, attributes);
    },
    close(name) {
      for (const reader of readers) reader.close(name);
    },
    text(text) {
      for (const reader of readers) reader.text(text);
    },
  };
  const nameAt = (start: number, end: number): string =>
    kind === 'html' ? source.slice(start, end).toLowerCase() : source.slice(start, end);
  const ignore = (): void => {};
  let [tag, attribute, value] = ['', '', ''];
  let attributes: Record<string, string> = {};
  const tokenizer = new Tokenizer(
    { xmlMode: kind === 'xml' },
    {
      onopentagname(start, end) {
        tag = nameAt(start, end);
        attributes = Object.create(null);
      },
      onattribname(start, end) {
        [attribute, value] = [nameAt(start, end), ''];
      },
      onattribdata(start, end) {
        value += source.slice(start, end);
      },
      onattribentity(point) {
        value += String.fromCodePoint(point);
      },
      onattribend() {
        attributes[attribute] ??= value;
      },
      onopentagend: () => handlers.open(tag, attributes),
      onselfclosingtag() {
        handlers.open(tag, attributes);
        if (kind === 'xml') handlers.close(tag);
      },
      onclosetag: (start, end) => handlers.close(nameAt(start, end)),
      ontext: (start, end) => handlers.text(source.slice(start, end)),
      ontextentity: (point) => handlers.text(String.fromCodePoint(point)),
      oncdata: (start, end, endOffset) =>
        kind === 'xml' && handlers.text(source.slice(start, end - endOffset)),
      oncomment: ignore,
      ondeclaration: ignore,
      onprocessinginstruction: ignore,
      onend: ignore,
    },
  );
  tokenizer.write(source);
  tokenizer.end();
}

/** An XML name without its namespace prefix. */
export const localName = (name: string): string => name.slice(name.indexOf(':') + 1);
