// The production build, in a browser that can reach the demo site and a few more made-up ones.

import { serveDemo } from '../demo/demo-site.ts';
import type { BrowserName } from '../support/find-browser.ts';
import { launch, type RunningExtension } from '../support/launch.ts';
import { type Route, serve } from '../support/site.ts';

const refusing = (...tokens: string[]): string =>
  `User-agent: *\nDisallow: /admin/\n\n${tokens.map((token) => `User-agent: ${token}\nDisallow: /\n`).join('\n')}`;

const OTHER_SITES: Record<string, Route> = {
  'journal.tea.test': 'User-agent: *\nContent-Signal: search=yes, ai-input=yes, ai-train=no\nAllow: /\n',
  'kettles.test': refusing('GPTBot', 'CCBot'),
  'wholesale.tea.test': 'User-agent: *\nDisallow: /\n',
  'recipes.test': refusing('bingbot', 'PerplexityBot'),
  'gardens.test': { status: 404 },
  'staging.tea.test': { status: 401 },
};

export interface Stage {
  extension: RunningExtension;
  /** The demo site's origin. */
  tea: string;
  /** It, and the others. */
  origins: string[];
  close(): Promise<unknown>;
}

/** Chromium maps each name to its server's port, so that its pictures show no port. */
export async function openStage(name: BrowserName = 'chromium'): Promise<Stage> {
  const demo = await serveDemo({ host: 'tea.test' });
  const others = await Promise.all(
    Object.entries(OTHER_SITES).map(([host, route]) => serve({ '/robots.txt': route }, { host })),
  );
  const sites = [demo, ...others];
  const hostOf = ({ origin }: { origin: string }): string => new URL(origin).hostname;
  const origins = sites.map((site) => (name === 'firefox' ? site.origin : `http://${hostOf(site)}`));
  const tea = origins[0] as string;
  for (const path of ['/robots.txt', '/sitemap.xml'])
    demo.routes[path] = JSON.parse(JSON.stringify(demo.routes[path]).replaceAll(demo.origin, tea));
  const extension = await launch(name, {
    args: [
      `--host-resolver-rules=${sites.map((site) => `MAP ${hostOf(site)} 127.0.0.1:${site.port}`)}, MAP * ~NOTFOUND`,
    ],
    prefs: { 'network.dns.localDomains': sites.map(hostOf).join() },
  });
  const close = (): Promise<unknown> =>
    Promise.all([extension.browser, ...sites].map((each) => each.close()));
  return { extension, tea, origins, close };
}
