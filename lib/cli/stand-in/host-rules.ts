// `_redirects` and `_headers`, as Netlify and Cloudflare Pages read them.

import { splitLines } from '../../base/text/encoding.ts';

const linesOf = (text: string): string[] => splitLines(text).filter((line) => !/^\s*(?:#|$)/.test(line));

/** What a pattern's `*` and `:name` parts stand for in a path. Null if it does not match. */
function match(pattern: string, path: string): Map<string, string> | null {
  const [wanted, parts] = [pattern, path].map((each) => each.replace(/\/$/, '').split('/')) as [
    string[],
    string[],
  ];
  const found = new Map<string, string>();
  for (const [at, part] of wanted.entries()) {
    const [before = '', after] = part.split('*');
    const rest = parts.slice(at).join('/') + (path.endsWith('/') && at < parts.length ? '/' : '');
    if (after !== undefined)
      return rest.startsWith(before) && rest.endsWith(after)
        ? found.set('splat', rest.slice(before.length))
        : null;
    if (part[0] === ':' && parts[at]) found.set(part.slice(1), parts[at]);
    else if (part !== parts[at]) return null;
  }
  return wanted.length === parts.length ? found : null;
}

export interface HostRedirect {
  to: string;
  status: number;
  /** It applies even if there is such a file. */
  isForced: boolean;
}

/** The first rule for a path. Rules with a condition, such as a country, do not apply to a crawler. */
export function redirectRules(text: string): (path: string) => HostRedirect | null {
  const rules = linesOf(text)
    .map((line) => line.trim().split(/\s+/))
    .filter(([, to = '', ...rest]) => /^(?:\/|https?:)/.test(to) && !rest.some((part) => part.includes('=')));
  return (path) => {
    for (const [from = '', to = '', code = '301'] of rules) {
      const values = match(from, path);
      const target = values && to.replace(/:([a-z]\w*)/gi, (written, name) => values.get(name) ?? written);
      if (target)
        return { to: target, status: Number.parseInt(code, 10) || 301, isForced: code.endsWith('!') };
    }
    return null;
  };
}

export function headerRules(text: string): (path: string) => [string, string][] {
  const rules: { pattern: string; headers: [string, string][] }[] = [];
  for (const line of linesOf(text)) {
    const [, name, value = ''] = /^\s+([\w-]+):\s*(.*)/.exec(line) ?? [];
    if (name) rules.at(-1)?.headers.push([name.toLowerCase(), value.trim()]);
    else if (/^\S/.test(line)) rules.push({ pattern: line.trim(), headers: [] });
  }
  return (path) => rules.flatMap(({ pattern, headers }) => (match(pattern, path) ? headers : []));
}
