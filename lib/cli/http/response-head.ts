// Node's HTTP parser, which undici shares, rejects response heads that browsers and curl read.
// So each head is rewritten in its strict form before the parser sees it.
import { Transform } from 'node:stream';

export const LONGEST_HEAD = 256 * 1024;

function strictHead(head: string): string {
  const [status = '', ...lines] = head.replace(/\r?\n[ \t]+/g, ' ').split(/\r?\n/);
  const fields = lines.flatMap((line) => {
    const [, name = '', value = ''] = /^([\w!#$%&'*+.^`|~-]+)[ \t]*:(.*)$/s.exec(line) ?? [];
    return name ? [[name.toLowerCase(), value.replace(/[^\t -~\x80-\xff]/g, ' ').trim()] as const] : [];
  });
  // Equal lengths count as one, and chunks override any. Lengths that differ stay, and are an error.
  const isChunked = fields.some(([name]) => name === 'transfer-encoding');
  const lengths = new Set(
    fields.flatMap(([name, value]) =>
      name === 'content-length' && !isChunked ? value.split(/\s*,\s*/) : [],
    ),
  );
  const kept = [
    ...fields.filter(([name]) => name !== 'content-length'),
    ...[...lengths].map((value) => ['content-length', value]),
  ];
  return [status, ...kept.map(([name, value]) => `${name}: ${value}`), '', ''].join('\r\n');
}

export function withStrictHeads(): Transform {
  let pending: string | null = '';
  return new Transform({
    transform(chunk: Buffer, _, done) {
      if (pending === null) return done(null, chunk);
      let text = pending + chunk.toString('latin1');
      for (let isInterim = true; isInterim; ) {
        text = text.trimStart();
        const end = /\r?\n\r?\n/.exec(text);
        const mayBeHttp = 'HTTP/'.startsWith(text.slice(0, 5)) && text.length <= LONGEST_HEAD;
        if (!end && mayBeHttp) {
          pending = text;
          return done();
        }
        if (!end) break;
        // A 103 Early Hints is followed by another head.
        isInterim = /^HTTP\/\S+ 1/.test(text);
        this.push(strictHead(text.slice(0, end.index)), 'latin1');
        text = text.slice(end.index + end[0].length);
      }
      pending = null;
      done(null, Buffer.from(text, 'latin1'));
    },
  });
}
