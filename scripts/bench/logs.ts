// `npm run bench:logs [-- LOG]`: the command beside GoAccess, and its memory. docs/performance.md has the method.

import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { createWriteStream, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { demoLog } from '../demo/demo-log.ts';
import { machine, median, printTable, rounded } from './timing.ts';

function* inChunks(lines: Iterable<string>): Generator<string> {
  let chunk = '';
  for (const line of lines) {
    chunk += line;
    if (chunk.length < 1e6) continue;
    yield chunk;
    chunk = '';
  }
  yield chunk;
}

const folder = mkdtempSync(join(tmpdir(), 'robots-inspector-'));
const [log, robots, draft] = ['access.log', 'robots.txt', 'draft.txt'].map((name) => join(folder, name)) as [
  string,
  string,
  string,
];
writeFileSync(
  robots,
  'User-agent: *\nCrawl-delay: 5\nDisallow: /shop/cart\nDisallow: /account/\nDisallow: /*?sort=\n',
);
writeFileSync(draft, 'User-agent: *\nDisallow: /shop/\n');
/** A real log, repeated to a million lines. */
function* repeated(path: string): Generator<string> {
  const lines = readFileSync(path, 'utf8').split(/(?<=\n)/);
  for (let at = 0; at < 1_000_000; at++) yield lines[at % lines.length] as string;
}
const given = process.argv[2];
await pipeline(
  inChunks(given ? repeated(given) : demoLog(1_000_000, Date.now(), 100_000)),
  createWriteStream(log),
);

const OURS = ['dist/cli/bin.js', 'logs', '--robots', robots, '--json'];
function secondsFor(command: string, args: string[]): number {
  const start = performance.now();
  const { status, error } = spawnSync(command, args, { stdio: 'ignore' });
  if (status !== 0) throw error ?? new Error(`${command} failed.`);
  return (performance.now() - start) / 1000;
}
const rounds = Array.from({ length: 5 }, () => [
  secondsFor(process.execPath, [...OURS, log]),
  secondsFor('goaccess', [
    log,
    '--log-format=COMBINED',
    '--crawlers-only',
    '--no-global-config',
    '-o',
    join(folder, 'report.json'),
  ]),
]);
const [ours = 0, theirs = 0] = [0, 1].map((side) => median(rounds.map((round) => round[side] as number)));

const TELL_MEMORY =
  'data:text/javascript,process.on("exit", () => console.error(process.resourceUsage().maxRSS))';
const child = spawn(process.execPath, ['--import', TELL_MEMORY, ...OURS, '--draft', draft, '-'], {
  stdio: ['pipe', 'ignore', 'pipe'],
});
const [[kilobytes]] = await Promise.all([
  once(child.stderr, 'data'),
  pipeline(inChunks(demoLog(10_000_000, Date.now(), 1_200_000)), child.stdin),
]);

console.log(machine());
printTable(
  ['Work', 'Result'],
  [
    [
      'A million combined lines',
      `${rounded(ours)} s; GoAccess ${rounded(theirs)} s (${rounded(theirs / ours)}×)`,
    ],
    [
      'Peak memory at ten million lines and a million distinct URLs, with a draft',
      `${rounded(Number(String(kilobytes)) / 1000)} MB`,
    ],
  ],
);
rmSync(folder, { recursive: true });
