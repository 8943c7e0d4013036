import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { scratchFolder } from '../support/command.ts';

// Offline: every package comes from the cache that `npm ci` has filled.
const env = { ...process.env, npm_config_offline: 'true' };
const sh = (cwd, command, ...args) =>
  execFileSync(command, args, { cwd, env, encoding: 'utf8', stdio: 'pipe' });

const PROGRAM = `import * as library from 'robots-inspector';
const { outcome } = library.evaluate(library.parse('User-agent: *\\nDisallow: /'), 'https://example.com/', 'TeaBot');
console.log(outcome, Object.keys(library).join());`;

function packed() {
  const at = scratchFolder();
  sh('.', 'npm', 'pack', '--ignore-scripts', '--pack-destination', at());
  return at(readdirSync(at())[0]);
}

function inGit() {
  const at = scratchFolder();
  const files = sh('.', 'git', 'ls-files', '--cached', '--others', '--exclude-standard').trim().split('\n');
  for (const file of files.filter((name) => existsSync(name))) cpSync(file, at(file));
  writeFileSync(
    at('package-lock.json'),
    lockfileOf(() => true),
  );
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
function lockfileOf(isWanted) {
  const { packages } = JSON.parse(readFileSync('package-lock.json', 'utf8'));
  const entries = Object.entries(packages)
    .filter(isWanted)
    .map(([path, entry]) => [path, path ? { ...entry, resolved: `http://127.0.0.1/${path}.tgz` } : entry]);
  return JSON.stringify({ lockfileVersion: 3, packages: Object.fromEntries(entries) });
}

test.each([
  ['npm pack', packed],
  ['a git URL', inGit],
])(
  'installed from %s, the command and the import work without the build tools',
  { timeout: 300_000 },
  (_, source) => {
    const at = scratchFolder({
      'package.json': '{"type": "module"}',
      'package-lock.json': lockfileOf(([path, { dev }]) => path && !dev),
      'use.js': PROGRAM,
      'robots.txt': 'User-agent: *\nDisallow: /cart',
    });
    sh(at(), 'npm', 'install', source());

    expect(sh(at(), 'node', 'use.js').trim()).toBe(
      'disallowed compare,crawlers,createRobotsCache,evaluate,findCrawler,lint,parse,tidy',
    );
    expect(
      sh(at(), at('node_modules/.bin/robots-inspector'), 'check', '/shop', '--robots', 'robots.txt'),
    ).toContain('allowed');
    expect(
      readdirSync(at('node_modules')).filter((name) =>
        /wxt|vite|preact|typescript|puppeteer|biome/.test(name),
      ),
    ).toEqual([]);

    writeFileSync(
      at('use.ts'),
      `import { evaluate, parse } from 'robots-inspector';\nexport const line: number | undefined = evaluate(parse(''), '/', 'a').rule?.line;`,
    );
    expect(
      sh(at(), resolve('node_modules/.bin/tsc'), '--noEmit', '--strict', '--module', 'nodenext', 'use.ts'),
    ).toBe('');
  },
);
