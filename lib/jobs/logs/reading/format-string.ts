// An nginx `log_format` or an Apache `LogFormat`, as a reader of lines.

import { quote } from '../../../base/text/phrases.ts';
import type { LogEntry } from './entry.ts';
import { mappingOfNames, meaningOf } from './fields.ts';
import type { Quirks } from './formats.ts';

const LONGEST_FORMAT = 2000;
/** A name is set off by braces, since a letter may follow it. */
const variable = (name: string): string => `\${${name}}`;
const APACHE: Record<string, string> = {
  a: variable('remote_addr'),
  h: variable('remote_addr'),
  t: `[${variable('time_local')}]`,
  r: variable('request'),
  s: variable('status'),
  b: variable('body_bytes_sent'),
  B: variable('body_bytes_sent'),
  O: variable('bytes_sent'),
  U: variable('uri'),
  q: variable('is_args') + variable('args'),
  v: variable('host'),
  V: variable('host'),
  '%': '%',
};

/** Takes the whole directive, too, as it stands in the server's configuration. */
function inNginxNotation(written: string): string {
  const text = written.trim();
  const pieces = /^log_format\s/.test(text) ? [...text.matchAll(/'([^']*)'|"((?:[^"\\]|\\.)*)"/g)] : [];
  const format =
    pieces.map((piece) => piece[1] ?? piece[2]).join('') ||
    (/^LogFormat\s+"((?:[^"\\]|\\.)*)"/i.exec(text)?.[1] ?? text);
  const unescaped = format.replaceAll('\\"', '"').replaceAll('\\t', '\t');
  if (/\$[{\w]/.test(unescaped)) return unescaped;
  return unescaped.replace(/%[!\d,<>]*(?:\{([^}]*)\})?([a-z%])/gi, (_, name, letter) => {
    if (name && letter === 'i') return variable(`http_${name.replace(/\W/g, '_')}`);
    if (name && letter === 't') return variable(name.includes(' ') ? 'datetime' : 'time');
    return APACHE[letter] ?? variable('_');
  });
}

const literal = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/-]/g, '\\$&');

/** What a variable matches, where `next` is the character after it: undefined at the end, '' before another variable. */
function patternOf(name: string, next: string | undefined): string {
  if (name === 'is_args') return '\\??';
  if (next === '') return meaningOf(name)?.field === 'host' ? '[^\\s/"]*' : '[^\\s?"]*';
  if (next === '"') return '(?:[^"\\\\]|\\\\.)*';
  if (next !== undefined && next !== ' ') return `[^${literal(next)}]*`;
  // Without quotes, these hold spaces.
  const field = meaningOf(name)?.field;
  if (field === 'userAgent') return next ? '.*?' : '(?!").*';
  if (name === 'request') return '\\S+ \\S+(?: HTTP\\/\\S+)?';
  if (name === 'time_local' || name === 'datetime') return '\\S+(?: \\d\\d:\\S+)?(?: [+-]\\d{4})?';
  return field === 'forwarded' || name.startsWith('upstream') ? '(?:[^\\s,]+, )*\\S*' : '\\S*';
}

/** Throws if the format names no request. Fields after its last are ignored. */
export function formatReader(written: string, quirks?: Quirks): (line: string) => LogEntry | null {
  if (written.length > LONGEST_FORMAT) throw new Error('A format has at most 2,000 characters.');
  const parts = inNginxNotation(written).split(/\$(\{\w+\}|\w+)/);
  const names = parts.flatMap((part, at) => (at % 2 === 1 ? part.replace(/[{}]/g, '') : []));
  const mapping = mappingOfNames(names, quirks);
  if (!mapping)
    throw new Error(
      `The format ${quote(written)} names no request. It needs one of $request, $request_uri, $uri, %r and %U.`,
    );
  const source = parts.map((part, at) => {
    const next = parts[at + 1]?.[0] ?? (at + 2 < parts.length ? '' : undefined);
    return at % 2 === 0 ? literal(part) : `(${patternOf(names[at >> 1] as string, next)})`;
  });
  const pattern = new RegExp(`^${source.join('')}`);
  return (line) => {
    const values = pattern.exec(line)?.slice(1);
    const entry = values && mapping(values);
    return entry && /^(?:\d{3}|0|)$/.test(entry.status) && entry.request ? entry : null;
  };
}
