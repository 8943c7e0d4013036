import { execFileSync } from 'node:child_process';
import {
  cpSync,
  existsSync,
  lstatSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'vite';
import { expect, test } from 'vitest';
import { scratchFolder } from '../support/command.ts';

// Offline: every package comes from the cache that `npm ci` has filled.
const env = { ...process.env, npm_config_offline: 'true' };
const sh = (cwd, command, ...args) =>
  execFileSync(command, args, { cwd, env, encoding: 'utf8', stdio: 'pipe' });

const FILES = {
  'package.json': '{"type": "module"}',
  'robots.txt': 'User-agent: *\nDisallow: /cart',
  'use.js': `import * as library from 'robots-inspector';
import robotsParser from 'robots-inspector/robots-parser';
const file = 'User-agent: *\\nDisallow: /';
console.log(library.evaluate(library.parse(file), '/', 'TeaBot').outcome, robotsParser('/', file).isAllowed('/'), Object.keys(library).join());`,
  'use.cjs': `console.log(require('robots-inspector/robots-parser')('/', 'Host: a.test').getPreferredHost());`,
  'use.ts': `import { createRobotsCache, evaluate, parse } from 'robots-inspector';
import robotsParser from 'robots-inspector/robots-parser';
export const line: number | undefined = evaluate(parse(new ArrayBuffer(0)), '/', 'a').rule?.line;
export const maps: string[] = robotsParser('/', '').getSitemaps();
createRobotsCache({ fetch });
createRobotsCache({ fetch: (url, init) => fetch(url, { ...init, keepalive: true }) });`,
  'use.cts': `import robotsParser = require('robots-inspector/robots-parser');
export const maps: string[] = robotsParser('/', '').getSitemaps();`,
  'engine.js': `export { evaluate, parse } from 'robots-inspector';`,
};

const bytesIn = (folder) =>
  readdirSync(folder, { recursive: true }).reduce((sum, path) => sum + lstatSync(join(folder, path)).size, 0);

/** Packing builds `dist` anew, and other tests are using this checkout's. */
function copyOfCheckout() {
  const at = scratchFolder();
  const files = sh('.', 'git', 'ls-files', '--cached', '--others', '--exclude-standard').trim().split('\n');
  for (const file of files.filter((name) => existsSync(name))) cpSync(file, at(file));
  return at;
}

function packed() {
  const at = copyOfCheckout();
  symlinkSync(resolve('node_modules'), at('node_modules'), 'junction');
  return at(sh(at(), 'npm', 'pack', '--silent').trim());
}

function inGit() {
  const at = copyOfCheckout();
  writeFileSync(at('package-lock.json'), offlineLockfile());
  sh(at(), 'git', 'init');
  sh(at(), 'git', 'add', '.');
  sh(
    at(),
    'git',
    '-c',
    'user.name=Test',
    '-c',
    'user.email=test@example.com',
    '-c',
    'commit.gpgsign=false',
    'commit',
    '-m',
    'Copy',
  );
  return `git+${pathToFileURL(at())}`;
}

/** Offline, npm finds a package in its cache by hash, but only if the lockfile gives it some address. */
function offlineLockfile() {
  const { packages } = JSON.parse(readFileSync('package-lock.json', 'utf8'));
  const entries = Object.entries(packages).map(([path, entry]) => [
    path,
    path ? { ...entry, resolved: `http://127.0.0.1/${path}.tgz` } : entry,
  ]);
  return JSON.stringify({ lockfileVersion: 3, packages: Object.fromEntries(entries) });
}

test.each([
  ['npm pack', packed],
  ['a git URL', inGit],
])(
  'installed from %s, the command and the imports work, and are small',
  { timeout: 300_000 },
  async (_, source) => {
    const at = scratchFolder(FILES);
    sh(at(), 'npm', 'install', source());

    expect(sh(at(), 'node', 'use.js').trim()).toBe(
      'disallowed false aiAnswers,compare,crawlers,createRobotsCache,evaluate,findCrawler,lint,parse,sitemaps,tidy',
    );
    expect(sh(at(), 'node', '--no-experimental-require-module', 'use.cjs').trim()).toBe('a.test');
    expect(
      sh(at(), at('node_modules/.bin/robots-inspector'), 'check', '/shop', '--robots', 'robots.txt'),
    ).toContain('allowed');
    expect(
      sh(
        at(),
        resolve('node_modules/.bin/tsc'),
        '--noEmit',
        '--strict',
        '--module',
        'nodenext',
        'use.ts',
        'use.cts',
      ),
    ).toBe('');

    expect(readdirSync(at('node_modules')).filter((name) => name[0] !== '.')).toEqual(['robots-inspector']);
    expect(bytesIn(at('node_modules'))).toBeLessThan(3_000_000);
    // The library is for browsers and workers too.
    const dist = at('node_modules/robots-inspector/dist');
    const needingNode = readdirSync(dist, { recursive: true })
      .filter((path) => /^(?!cli\b).*\.c?js$/.test(path) && lstatSync(join(dist, path)).isFile())
      .filter((path) => /["'`]node:/.test(readFileSync(join(dist, path), 'utf8')));
    expect(needingNode).toEqual([]);
    const { output } = await build({
      configFile: false,
      root: at(),
      logLevel: 'error',
      build: { write: false, rolldownOptions: { input: at('engine.js'), preserveEntrySignatures: 'strict' } },
    });
    expect(output[0].code.length).toBeGreaterThan(5000);
    expect(output[0].code.length).toBeLessThan(19_500);
  },
);
