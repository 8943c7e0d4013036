import fc from 'fast-check';
import { Tokenizer } from 'htmlparser2';
import { expect, test } from 'vitest';
import { scanHtml } from '../../../lib/base/text/html-scan.ts';

function recorder() {
  const events = [];
  return {
    events,
    open: (tag, { class: _, ...attributes }) => tag === 'em' || events.push([tag, attributes]),
    close: (tag) => tag === 'em' || events.push([`/${tag}`]),
    text: (text) => events.push(typeof events.at(-1) === 'string' ? events.pop() + text : text),
  };
}

function ours(html) {
  const reader = recorder();
  scanHtml(html, reader);
  return reader.events;
}

function theirs(html) {
  const [reader, nothing] = [recorder(), () => {}];
  const nameAt = (start, end) => html.slice(start, end).toLowerCase();
  let [tag, name, value, attributes] = [];
  const open = () => reader.open(tag, attributes);
  const tokenizer = new Tokenizer(
    {},
    {
      onopentagname: (...span) => ([tag, attributes] = [nameAt(...span), {}]),
      onattribname: (...span) => ([name, value] = [nameAt(...span), '']),
      onattribdata: (...span) => (value += html.slice(...span)),
      onattribentity: (point) => (value += String.fromCodePoint(point)),
      onattribend: () => (attributes[name] ??= value),
      onopentagend: open,
      onselfclosingtag: open,
      onclosetag: (...span) => reader.close(nameAt(...span)),
      ontext: (...span) => reader.text(html.slice(...span)),
      ontextentity: (point) => reader.text(String.fromCodePoint(point)),
      ...Object.fromEntries(
        ['cdata', 'comment', 'declaration', 'processinginstruction', 'end'].map((each) => [
          `on${each}`,
          nothing,
        ]),
      ),
    },
  );
  tokenizer.write(html);
  tokenizer.end();
  return reader.events;
}

const PIECES = [
  ...[
    '<a',
    '<META',
    '<p',
    ' class="x"',
    ' href=',
    ' Name = ',
    'b',
    '"',
    "'",
    '>',
    '>',
    ' ',
    '\n',
    '</a>',
    '</p >',
    '=',
    '/b',
  ],
  ...[
    '&amp;',
    '&copy=',
    '&#x41;',
    '< ',
    '<!-- <p> -->',
    '<!-->',
    '<!doctype html>',
    '<?x?>',
    '<em>',
    '</EM>',
    '<em title=">">',
    '<em class="a">',
  ],
  ...['<script>', '</script>', '<title>', '</TITLE>', '<style>', '</style >', '<textarea>', '</textarea>'],
];

test('it reads what a full tokenizer reads', () => {
  const end = `"'>"'></script></title></style></textarea>`;
  const pages = fc
    .array(fc.constantFrom(...PIECES), { maxLength: 25, size: 'max' })
    .map((pieces) => pieces.join('') + end);
  fc.assert(
    fc.property(pages, (html) => void expect(ours(html)).toEqual(theirs(html))),
    { seed: 21, numRuns: 5000 },
  );
});

test.each(['<a ', '<a b="', '<!--', '<script>', '<a class="', '</', '&'])(
  'a page that only repeats %j is read to its end',
  (piece) => {
    expect(ours(`<p>${piece.repeat(200_000)}`)[0]).toEqual(['p', {}]);
  },
);
