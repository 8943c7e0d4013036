// `npm run bench:site [-- FOLDER]`: `audit` beside linkinator and wget, and as a site grows. docs/performance.md has the method.

import { execFile, execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { extname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { type Answer, serve } from '../support/site.ts';
import { generatedSite } from './generated-site.ts';
import { machine, median, printTable, rounded } from './timing.ts';

const MANUAL = process.argv[2] ?? '/usr/share/doc/postgresql-doc-15/html';
const PEERS = resolve('.output/peers');
const scratch = mkdtempSync(join(tmpdir(), 'robots-inspector-'));
if (!existsSync(join(PEERS, 'node_modules/linkinator')))
  execFileSync('npm', ['install', '--silent', '--prefix', PEERS, 'linkinator@7.6.1']);

/** The servers run in this process, so that only the client is counted. */
async function cost(...command: string[]): Promise<{ cpu: number; seconds: number; megabytes: number }> {
  const file = join(scratch, 'time');
  const timed = ['-c', 'command time -f "%U %S %e %M" -o "$0" "$@" >/dev/null 2>&1; true', file, ...command];
  await promisify(execFile)('bash', timed, { cwd: scratch });
  const [user = 0, system = 0, seconds = 0, kilobytes = 0] = readFileSync(file, 'utf8')
    .trim()
    .split(/\s/)
    .slice(-4)
    .map(Number);
  return { cpu: user + system, seconds, megabytes: kilobytes / 1000 };
}

const audit = (url: string): string[] => [
  process.execPath,
  resolve('dist/cli/bin.js'),
  'audit',
  url,
  '--allow-private',
  '--all',
  '--json',
];

const manual = await serve(
  {},
  {
    otherwise(url): Answer {
      const file = join(MANUAL, url === '/' ? 'index.html' : url);
      if (!existsSync(file)) return { status: 404 };
      return {
        body: readFileSync(file),
        headers: { 'content-type': extname(file) === '.html' ? 'text/html' : 'application/octet-stream' },
      };
    },
  },
);
const home = manual.url('/');
const TOOLS = {
  'audit --all --json': audit(home),
  linkinator: [
    join(PEERS, 'node_modules/.bin/linkinator'),
    home,
    '--recurse',
    '--skip',
    `^(?!${manual.origin})`,
    '--format',
    'json',
  ],
  'wget -r': ['wget', '-r', '-l', 'inf', '-q', '--no-proxy', '--delete-after', home],
};
const samples = new Map(Object.keys(TOOLS).map((name) => [name, { cpu: [] as number[], pages: 0 }]));
for (let round = 0; round < 9; round++) {
  for (const [name, command] of Object.entries(TOOLS)) {
    const sample = samples.get(name) as { cpu: number[]; pages: number };
    sample.cpu.push((await cost(...command)).cpu);
    sample.pages = new Set(
      manual.requests.splice(0).flatMap(({ path }) => (path.endsWith('.html') ? path : [])),
    ).size;
  }
}
await manual.close();
console.log(machine());
printTable(
  ['Tool', 'Pages', 'CPU time'],
  [...samples].map(([name, { cpu, pages }]) => [
    name,
    pages.toLocaleString('en'),
    `${rounded(median(cpu))} s`,
  ]),
);

const rows: string[][] = [];
for (const size of [10_000, 100_000]) {
  const site = await serve({}, { otherwise: generatedSite(size) });
  const { seconds, megabytes } = await cost(...audit(site.url('/')));
  rows.push([site.requests.length.toLocaleString('en'), `${rounded(seconds)} s`, `${rounded(megabytes)} MB`]);
  await site.close();
}
printTable(['Requests to a generated site', 'Time', 'Peak memory'], rows);
rmSync(scratch, { recursive: true });
