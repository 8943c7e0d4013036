import { Tokenizer } from 'htmlparser2';

export interface MarkupHandlers {
  open(name: string, attributes: Record<string, string | undefined>): void;
  close(name: string): void;
  text(text: string): void;
}

/**
 * Reports tags and text in order. It keeps no stack of open elements, so unclosed tags cost nothing and hide
 * nothing. It expands no custom entities and fetches nothing.
 */
export function scanXml(source: string, handlers: MarkupHandlers): void {
  const ignore = (): void => {};
  let [tag, attribute, value] = ['', '', ''];
  let attributes: Record<string, string> = {};
  const tokenizer = new Tokenizer(
    { xmlMode: true },
    {
      onopentagname(start, end) {
        tag = source.slice(start, end);
        attributes = Object.create(null);
      },
      onattribname(start, end) {
        [attribute, value] = [source.slice(start, end), ''];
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
        handlers.close(tag);
      },
      onclosetag: (start, end) => handlers.close(source.slice(start, end)),
      ontext: (start, end) => handlers.text(source.slice(start, end)),
      ontextentity: (point) => handlers.text(String.fromCodePoint(point)),
      oncdata: (start, end, endOffset) => handlers.text(source.slice(start, end - endOffset)),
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
