// `_redirects` and `_headers`, which Netlify and Cloudflare Pages each read in their own way, and `netlify.toml`.

import { parse as parseToml } from 'smol-toml';
import { splitLines } from '../../base/text/encoding.ts';
import { groupBy } from '../../base/text/group-by.ts';
import { hasWebScheme } from '../../base/url/parse.ts';
import type { Project } from './project.ts';
import type { HostRules, Route } from './rules.ts';
import { escapedPath, parsedOrRefused } from './rules.ts';

type Flavour = 'netlify' | 'cloudflare';
type RedirectRule = Route & { from: string; query?: [name: string, pattern: string][] };
type HeaderRule = { pattern: string; headers: [name: string, value: string | null][] };

const TARGET = /^(?:\/|https?:)/;
const CLOUDFLARE_STATUSES = [200, 301, 302, 303, 307, 308];

const linesOf = (text: string | null): string[] =>
  splitLines(text ?? '')
    .map((line) => line.trim())
    .filter((line) => line && line[0] !== '#');

/** What a pattern's `*` and `:name` parts stand for in a text. Null if it does not match. */
function match(pattern: string, text: string): Map<string, string> | null {
  const [before = '', after] = pattern.split('*', 2);
  const names: string[] = [];
  const asRegExp = (part: string): string =>
    part
      .replace(/[.+?^${}()|[\]\\]/g, '\\$&')
      .replace(/:([a-z]\w*)/gi, (_, name) => (names.push(name) ? '([^/]+)' : ''));
  const source =
    asRegExp(before) + (after === undefined ? '' : `${names.push('splat') && '(.*)'}${asRegExp(after)}`);
  const found = new RegExp(`^${source}$`).exec(text);
  return found && new Map(names.map((name, at) => [name, found[at + 1] ?? '']));
}

/** For Netlify a slash at the end means nothing, and `/a/*` matches `/a`. */
function matchUrl(pattern: string, { origin, pathname }: URL, flavour: Flavour): Map<string, string> | null {
  const head = pattern.split(/[*:]/, 1)[0] as string;
  if (pattern[0] === '/' && !pathname.startsWith(head.replace(/\/$/, '')) && !pathname.includes('%'))
    return null;
  const text = (hasWebScheme(pattern) ? origin : '') + pathname;
  const spellings =
    flavour === 'netlify' ? [text, text.endsWith('/') ? text.slice(0, -1) : `${text}/`] : [text];
  const escaped = escapedPath(pattern);
  return spellings.map((each) => match(escaped, each)).find(Boolean) ?? null;
}

/** A rule that names parameters needs just those. Null if the URL has others, or other values. */
function matchQuery(query: RedirectRule['query'] = [], { searchParams }: URL): [string, string][] | null {
  const found = query.flatMap(([name, pattern]): [string, string][] => {
    const value = searchParams.get(name);
    return value !== null && (pattern[0] === ':' || pattern === value)
      ? [[pattern.slice(1), encodeURIComponent(value)]]
      : [];
  });
  return query.length === 0 || (found.length === query.length && searchParams.size === query.length)
    ? found
    : null;
}

/** Rules with a condition, such as a country, do not apply to a crawler. */
function redirectRules(text: string | null, flavour: Flavour): RedirectRule[] {
  return linesOf(text).flatMap((line) => {
    const [from = '', ...words] = line.replace(/\s#.*/, '').split(/\s+/);
    const targetAt = flavour === 'netlify' ? words.findIndex((word) => TARGET.test(word)) : 0;
    const [query, [to = '', code, ...conditions]] = [words.slice(0, targetAt), words.slice(targetAt)];
    if (!TARGET.test(to) || conditions.length > 0 || !/^(?:\d{3}!?)?$/.test(code ?? '')) return [];
    const status = Number.parseInt(code ?? (flavour === 'netlify' ? '301' : '302'), 10);
    if (flavour === 'netlify')
      return {
        from,
        to,
        status,
        query: [...new URLSearchParams(query.join('&'))],
        isForced: code?.endsWith('!') ?? false,
      };
    const isLoop = from.endsWith('/*') && /\/index(?:\.html)?$/.test(to) && !hasWebScheme(to);
    return from[0] === '/' && !code?.endsWith('!') && CLOUDFLARE_STATUSES.includes(status) && !isLoop
      ? { from, to, status, isForced: true }
      : [];
  });
}

function headerRules(text: string | null, flavour: Flavour): HeaderRule[] {
  const rules: HeaderRule[] = [];
  for (const line of linesOf(text)) {
    const [, removed, name = removed, value = null] = /^(?:! *([\w-]+)$|([\w-]+):\s*(.*))/.exec(line) ?? [];
    if (line[0] === '/' || (flavour === 'cloudflare' && hasWebScheme(line)))
      rules.push({ pattern: line, headers: [] });
    else if (name && (!removed || flavour === 'cloudflare'))
      rules.at(-1)?.headers.push([name.toLowerCase(), value]);
  }
  // Of two blocks with the same path, Cloudflare keeps the last.
  return flavour === 'cloudflare' ? [...new Map(rules.map((rule) => [rule.pattern, rule])).values()] : rules;
}

interface NetlifyToml {
  redirects?: {
    from?: string;
    to?: string;
    status?: number;
    force?: boolean;
    conditions?: object;
    query?: Record<string, string>;
  }[];
  headers?: { for?: string; values?: Record<string, unknown> }[];
}

function tomlRules(text: string): { redirects: RedirectRule[]; headers: HeaderRule[] } {
  return parsedOrRefused('netlify.toml', () => {
    const { redirects = [], headers = [] } = parseToml(text) as NetlifyToml;
    return {
      redirects: redirects.flatMap(({ from, to, status = 301, force = false, conditions, query }) =>
        from && to && Object.keys({ ...conditions }).length === 0
          ? { from, to, status, query: Object.entries({ ...query }), isForced: force }
          : [],
      ),
      headers: headers.map(({ for: pattern = '', values = {} }) => ({
        pattern,
        headers: Object.entries(values).map(([name, value]) => [
          name.toLowerCase(),
          [value].flat().join(', ').replace(/\s+/g, ' ').trim(),
        ]),
      })),
    };
  });
}

export function lineRules(project: Project, flavour: Flavour): HostRules {
  const toml = tomlRules((flavour === 'netlify' && project.read('netlify.toml')) || '');
  const redirects = [...redirectRules(project.readOwn('_redirects'), flavour), ...toml.redirects];
  const headers = [...headerRules(project.readOwn('_headers'), flavour), ...toml.headers];
  return {
    routeFor(url) {
      for (const { from, to, query, ...route } of redirects) {
        const ofPath = matchUrl(from, url, flavour);
        const ofQuery = ofPath && matchQuery(query, url);
        if (!ofPath || !ofQuery) continue;
        const values = new Map([...ofPath, ...ofQuery]);
        return {
          ...route,
          to: to.replace(/:([a-z]\w*)/gi, (written, name) => values.get(name) ?? written),
          takesQuery: ofQuery.length > 0,
        };
      }
      return null;
    },
    headersFor(url) {
      const sent = new Map<string, string[]>();
      for (const rule of headers.filter(({ pattern }) => matchUrl(pattern, url, flavour)))
        for (const [name, all] of groupBy(rule.headers, ([each]) => each)) {
          // Netlify's last rule wins, and Cloudflare joins them all.
          const earlier =
            flavour === 'cloudflare' && all.every(([, value]) => value !== null)
              ? (sent.get(name) ?? [])
              : [];
          sent.set(name, [...earlier, ...all.flatMap(([, value]) => value ?? [])]);
        }
      return [...sent].flatMap(([name, values]) =>
        values.length > 0 ? [[name, values.join(', ')] as const] : [],
      );
    },
  };
}
