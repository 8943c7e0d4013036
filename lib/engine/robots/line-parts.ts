import { scanDirectives } from './directives.ts';

export interface ColouredLine {
  /** With its colon; empty unless the parser takes the line as written. */
  key: string;
  kind: 'agent' | 'allow' | 'disallow' | 'other';
  value: string;
  comment: string;
}

/** Cuts one line of robots.txt into the parts that are coloured. Together they are the line. */
export function splitForColour(line: string): ColouredLine {
  const [directive] = scanDirectives(line);
  const hash = line.includes('#') ? line.indexOf('#') : line.length;
  const keyEnd = directive?.form === 'exact' ? line.indexOf(':') + 1 : 0;
  const key = directive?.key;
  return {
    key: line.slice(0, keyEnd),
    kind: key === 'allow' || key === 'disallow' ? key : key === 'user-agent' ? 'agent' : 'other',
    value: line.slice(keyEnd, hash),
    comment: line.slice(hash),
  };
}
