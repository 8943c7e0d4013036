import { extname } from 'node:path';
import { PAGE_BYTES } from '../../answers/page/page.ts';
import { readUpTo } from '../../base/text/bytes.ts';
import { originOf, parseWebUrl, pathOf, withoutFragment } from '../../base/url/parse.ts';
import { FetchError } from '../../net/fetch/failure.ts';
import { networkFailure } from '../../net/fetch/network-errors.ts';
import type { Fetched } from '../../net/fetch/resource.ts';
import { isHtml, isRedirect } from '../../net/fetch/resource.ts';
import type { HeaderList, Reply, Transport } from '../../net/fetch/transport.ts';
import { headerValue } from '../../net/fetch/transport.ts';
import { fileBody, filesIn } from './files.ts';
import type { HostName, StaticHost } from './hosts.ts';
import { STATIC_HOSTS } from './hosts.ts';
import type { Project } from './project.ts';
import { hostOf, projectAt } from './project.ts';
import type { HostRules } from './rules.ts';
import { escapedPath, NO_RULES } from './rules.ts';

const TYPES = new Map([
  ['.html', 'text/html'],
  ['.htm', 'text/html'],
  ['.xhtml', 'application/xhtml+xml'],
  ['.xml', 'application/xml'],
  ['.txt', 'text/plain'],
  ['.css', 'text/css'],
  ['.js', 'text/javascript'],
  ['.mjs', 'text/javascript'],
  ['.json', 'application/json'],
  ['.wasm', 'application/wasm'],
]);
/** Error pages, and the files by which a search engine knows the owner. */
const NO_PAGE = /\/(?:404|500|200|_not-found|offline|google[\da-f]+|yandex_[\da-f]+)(?:\/index)?\.html$|\/\./;

/** A built folder, served as its host would serve it. It reads nothing outside, and sends nothing. */
export interface BuiltFolder {
  host: HostName;
  notice: string;
  transport: Transport;
  /** The same answers for pages, without the cost of a request. */
  loader(url: string): Promise<Fetched>;
  /** The URLs of the HTML files that none of these has led to. */
  unreached(visited: string[]): string[];
}

type Answer = { status: number; file?: string; location?: string };

function decoded(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return '';
  }
}

const rulesOf = async ({ rules }: StaticHost, project: Project): Promise<HostRules> =>
  !rules
    ? NO_RULES
    : rules === 'vercel'
      ? (await import('./vercel-rules.ts')).vercelRules(project)
      : (await import('./line-rules.ts')).lineRules(project, rules);

/** From a branch, GitHub Pages runs Jekyll, which leaves out what starts with `_` or `.`. */
const runsJekyll = (project: Project): boolean =>
  project.readOwn('.nojekyll') === null &&
  !/actions\/deploy-pages/.test(project.read('.github/workflows') ?? '');

export async function openFolder(folder: string, site: URL, chosen?: string): Promise<BuiltFolder> {
  const project = projectAt(folder);
  const { name, why } = hostOf(project, site, chosen);
  const host: StaticHost = STATIC_HOSTS[name];
  const [rules, base] = [await rulesOf(host, project), site.pathname.slice(0, -1)];
  const dropsHidden = name === 'github' && runsJekyll(project);
  const published = [...filesIn(folder)].filter(([path]) => !(dropsHidden && /\/[_.]/.test(path)));
  const files = new Map(
    published.map(([path, file]) => [host.ignoresCase ? path.toLowerCase() : path, file]),
  );
  const fileAt = (path: string): string | undefined =>
    files.get(host.ignoresCase ? path.toLowerCase() : path);
  if (!fileAt('/index.html') && !fileAt('/index.htm') && !rules.routeFor(site))
    throw new Error(`${folder} has no index.html. Name the folder that the build writes.`);

  /** By the host's spellings. Null if there is no such file. */
  function answerFromFiles({ pathname, search }: URL): Answer | null {
    // A site under a path still answers for robots.txt, so that a file in the folder is judged.
    const written =
      pathname === '/robots.txt'
        ? pathname
        : pathname.startsWith(`${base}/`)
          ? pathname.slice(base.length)
          : '';
    const [, stem = '', end = ''] = /^(.*?)(\/index\.html|\.html|\/|)$/.exec(written) ?? [];
    const [exact, path] = [fileAt(decoded(written)), decoded(stem)];
    if (!written || (exact && !end.endsWith('.html'))) return exact ? { status: 200, file: exact } : null;
    const spelling = end === '' ? 'bare' : end === '/' ? 'slash' : 'file';
    const html = end === '/index.html' ? undefined : fileAt(`${path}.html`);
    const index =
      end === '.html'
        ? undefined
        : (fileAt(`${path}/index.html`) ?? (spelling === 'file' ? undefined : fileAt(`${path}/index.htm`)));
    const ways = [
      [html, (rules.html ?? host.html)[spelling]] as const,
      [index, host.index[spelling]] as const,
    ].filter(([file, way]) => file && way !== 404);
    const [file, way] =
      (host.prefersHtml ? undefined : ways.find(([, each]) => each === 200)) ?? ways[0] ?? [];
    if (!way) return null;
    return way === 200
      ? { status: 200, file }
      : { status: host.redirectStatus, location: `${base}${stem}${way === 'slash' ? '/' : ''}${search}` };
  }

  function notFound({ pathname }: URL): Answer {
    if (host.notFound === 'root') return { status: 404, file: fileAt('/404.html') };
    for (let path = decoded(pathname.slice(base.length)); path.includes('/'); ) {
      path = path.slice(0, path.lastIndexOf('/'));
      const file = fileAt(`${path}/404.html`);
      if (file) return { status: 404, file };
    }
    return { status: 200, file: fileAt('/index.html') };
  }

  function answerTo(url: URL): Answer {
    const route = rules.routeFor(url);
    const own = route?.isForced ? null : answerFromFiles(url);
    if (own || !route) return own ?? notFound(url);
    if (isRedirect(route.status))
      return {
        status: route.status,
        location: escapedPath(route.to) + (route.to.includes('?') || route.takesQuery ? '' : url.search),
      };
    const target = new URL(route.to, url);
    if (target.origin !== site.origin) throw new FetchError('redirect_not_followed', route.to);
    const rewritten = answerFromFiles(new URL(target.pathname, url));
    return rewritten?.file
      ? { ...rewritten, status: route.status }
      : (rewritten ?? (route.status >= 400 ? { status: route.status } : notFound(url)));
  }

  function replyTo(address: string): Reply {
    const url = new URL(address);
    const { status, file, location } = answerTo(url);
    const type = file && (TYPES.get(extname(file).toLowerCase()) ?? 'application/octet-stream');
    const own: HeaderList = location ? [['location', location]] : type ? [['content-type', type]] : [];
    return { status, headers: [...rules.headersFor(url), ...own], body: file ? fileBody(file) : null };
  }

  /** The address under which the host serves a file itself. */
  function urlOf(path: string): string {
    const pretty = path.endsWith('/index.html')
      ? path.slice(0, -'index.html'.length)
      : (rules.html ?? host.html).bare === 200
        ? path.slice(0, -'.html'.length)
        : path;
    return new URL(base + pretty.split('/').map(encodeURIComponent).join('/'), site).href;
  }

  return {
    host: name,
    notice: `It was served as ${host.name} would serve it, ${why}.${chosen ? '' : ' --host chooses another.'}`,
    transport: async ({ url }) => replyTo(url),
    loader: (url) =>
      fetchedFrom(url, () =>
        originOf(url) === site.origin
          ? replyTo(url)
          : { status: 301, headers: [['location', site.origin + pathOf(url)]], body: null },
      ),
    unreached(visited) {
      const fileFor = (url: string): string | undefined => answerFromFiles(new URL(url))?.file;
      const reached = new Set(visited.map(fileFor));
      return published.flatMap(([path, file]) =>
        path.endsWith('.html') && !reached.has(file) && !NO_PAGE.test(path) ? urlOf(path) : [],
      );
    },
  };
}

async function fetchedFrom(url: string, reply: () => Reply): Promise<Fetched> {
  const unread = {
    url,
    redirects: [],
    status: null,
    headers: [],
    body: new Uint8Array(),
    failure: null,
    address: null,
    fetchedAt: Date.now(),
  };
  try {
    const { status, headers, body } = reply();
    const location = isRedirect(status) && parseWebUrl(headerValue(headers, 'location') ?? '', url);
    const redirects = location ? [{ url, status, location: withoutFragment(location.href) }] : [];
    return {
      ...unread,
      status,
      headers,
      redirects,
      body: await readUpTo(body, isHtml(headers) ? PAGE_BYTES + 1 : 1),
    };
  } catch (error) {
    return { ...unread, failure: error instanceof FetchError ? error.failure : networkFailure(error) };
  }
}
