// Node's HTTP parser, which undici shares, rejects response heads that browsers and curl read.
// So each head is rewritten in its strict form before the parser sees it.
import type { Socket } from 'node:net';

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

/** As nearly every head is: its fields are well formed, and at most one says how long the body is. */
const isStrict = (head: string): boolean =>
  /^HTTP\/1\.[01] [2-5]\d\d [ -~]*\r\n(?:[\w-]+: (?:[!-~](?:[ -~]*[!-~])?)\r\n)*$/.test(head) &&
  !/^(?:content-length|transfer-encoding):[\s\S]*^(?:content-length|transfer-encoding):|^content-length: .*,/im.test(
    head,
  );

/** Rewrites the head of the next response that the socket receives. */
export function readLeniently(socket: Socket): void {
  const push: Socket['push'] = Object.getPrototypeOf(socket).push.bind(socket);
  let [heads, text] = ['', ''];
  socket.push = (chunk: Buffer | null) => {
    if (chunk === null) return push(chunk);
    if (text === '' && isStrict(chunk.toString('latin1', 0, chunk.indexOf('\r\n\r\n') + 2))) {
      socket.push = push;
      return push(chunk);
    }
    text += chunk.toString('latin1');
    for (let isInterim = true; isInterim; ) {
      text = text.trimStart();
      const end = /\r?\n\r?\n/.exec(text);
      if (!end && 'HTTP/'.startsWith(text.slice(0, 5)) && text.length <= LONGEST_HEAD) return true;
      if (!end) break;
      // A 103 Early Hints is followed by another head.
      isInterim = /^HTTP\/\S+ 1/.test(text);
      heads += strictHead(text.slice(0, end.index));
      text = text.slice(end.index + end[0].length);
    }
    socket.push = push;
    return push(Buffer.from(heads + text, 'latin1'));
  };
}
