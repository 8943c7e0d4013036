// `npm run bench [-- FOLDER]`: the built library beside its peers. docs/performance.md has the method.
import { Readable } from 'node:stream';
import robotsParser from 'robots-parser';
import guard from 'robots-txt-guard';
import parseForGuard from 'robots-txt-parse';
import type { ReadingName } from '../../lib/index.ts';
import { crawlers, evaluate, parse } from './built-library.ts';
import { type CorpusFile, corpus, distinctUrls, HOSTILE } from './files.ts';
import { interleaved, machine, printTable, rounded } from './timing.ts';

const decoder = new TextDecoder();

type IsAllowed = (url: string, agent: string) => boolean | undefined;
type Contender = (bytes: Uint8Array) => IsAllowed | Promise<IsAllowed>;
type Workload = (open: Contender) => (() => unknown) | Promise<() => unknown>;

const CONTENDERS: Record<'ours' | 'robots-parser' | 'robots-txt-guard', Contender> = {
  ours(bytes) {
    const robots = parse(bytes);
    return (url, agent) => evaluate(robots, url, agent).outcome === 'allowed';
  },
  'robots-parser'(bytes) {
    const robots = robotsParser('https://example.com/robots.txt', decoder.decode(bytes));
    return (url, agent) => robots.isAllowed(url, agent);
  },
  async 'robots-txt-guard'(bytes) {
    const robots = guard(await parseForGuard(Readable.from([bytes])));
    return (url, agent) => {
      const { pathname, search } = new URL(url);
      return robots.isAllowed(agent, pathname + search);
    };
  },
};

const FIFTY = crawlers.slice(0, 50).map(({ token }) => token);
// Counting the answers keeps the compiler from dropping the work.
let allowed = 0;

const firstVisit = (files: CorpusFile[]) => (open: Contender) => async () => {
  for (const { bytes } of files) {
    const opened = open(bytes);
    const isAllowed = opened instanceof Promise ? await opened : opened;
    for (const agent of FIFTY)
      if (isAllowed('https://example.com/news/2026/story.html?ref=home', agent)) allowed++;
  }
};

const BATCH = 100;

/** Asks as the crawler that has the most rules, or the size of the file would not matter. */
function manyUrls(file: CorpusFile): Workload {
  const urls = distinctUrls(file, 20_000);
  const groups = decoder.decode(file.bytes).split(/^(?=user-agent:)/im);
  const agent =
    /^user-agent: *([\w-]+)/i.exec(groups.reduce((a, b) => (b.length > a.length ? b : a)))?.[1] ??
    'ExampleBot';
  return async (open) => {
    const isAllowed = await open(file.bytes);
    let next = 0;
    return () => {
      for (let count = 0; count < BATCH; count++)
        if (isAllowed(urls[next++ % urls.length] as string, agent)) allowed++;
    };
  };
}

const folder = process.argv[2];
const files = corpus(folder).sort((a, b) => a.patterns.length - b.patterns.length);
const at = (share: number): CorpusFile => files[Math.floor((files.length - 1) * share)] as CorpusFile;
const largest = files.reduce((a, b) => (b.bytes.length > a.bytes.length ? b : a));
const sized = ({ patterns }: CorpusFile): string => `${patterns.length.toLocaleString('en')} rules`;
const perUrl = (ms: number): string => `${rounded((ms * 1000) / BATCH)} µs`;
const inMs = (ms: number): string => `${rounded(ms)} ms`;

console.log(`${files.length} ${folder ? 'given' : 'generated'} files; ${machine()}`);
const results: string[][] = [];
const WORKLOADS: [string, Workload, (ms: number) => string][] = [
  ['Parse, then one URL for 50 crawlers: all files', firstVisit(files), inMs],
  [`The same, largest file (${sized(largest)})`, firstVisit([largest]), inMs],
  [`Distinct URLs: median file (${sized(at(0.5))})`, manyUrls(at(0.5)), perUrl],
  [`The same, 99th percentile (${sized(at(0.99))})`, manyUrls(at(0.99)), perUrl],
  ['The same, largest file', manyUrls(largest), perUrl],
];
for (const [title, prepare, show] of WORKLOADS) {
  const [ours = 0, ...peers] = await interleaved(await Promise.all(Object.values(CONTENDERS).map(prepare)));
  results.push([title, show(ours), ...peers.map((peer) => `${show(peer)} (${rounded(peer / ours)}×)`)]);
}
printTable(['Work', ...Object.keys(CONTENDERS)], results);

/** What all the files hold once each has been asked about so many URLs. */
function megabytes(open: Contender, urls: number): string {
  const used = (): number => {
    gc?.();
    return process.memoryUsage().heapUsed;
  };
  const before = used();
  const kept = files.map(({ bytes }) => open(bytes) as IsAllowed);
  for (let at = 0; at < urls; at++)
    for (const isAllowed of kept) if (isAllowed(`https://example.com/news/${at}`, 'Googlebot')) allowed++;
  const after = used();
  // A use after the measure keeps them alive until then.
  allowed += kept.length;
  return `${rounded((after - before) / 1e6)} MB`;
}
printTable(
  ['Memory of all files', 'ours', 'robots-parser'],
  [0, 1, 20].map((urls) => [
    `URLs asked of each: ${urls}`,
    megabytes(CONTENDERS.ours, urls),
    megabytes(CONTENDERS['robots-parser'], urls),
  ]),
);

// The two readings that compile rules differently, and names that the hostile files have.
const AGENTS = Array.from({ length: 50 }, (_, index) => `b${index}`);
const hostileRows: string[][] = [];
for (const [title, [file, path]] of Object.entries(HOSTILE)) {
  const bytes = new Uint8Array(Buffer.from(file));
  const visit = (reading: ReadingName) => () => {
    const robots = parse(bytes);
    for (const agent of AGENTS)
      if (evaluate(robots, `https://example.com${path}`, agent, reading).outcome === 'allowed') allowed++;
  };
  const [reference = 0, ...costs] = await interleaved([
    firstVisit([largest])(CONTENDERS['robots-parser']),
    visit('rfc9309'),
    visit('google'),
  ]);
  hostileRows.push([title, ...costs.map(inMs), inMs(reference)]);
}
printTable(
  [
    'Hostile input: parse, then one URL for 50 crawlers',
    'rfc9309',
    'google',
    'robots-parser on the largest file',
  ],
  hostileRows,
);
console.log(`\n${allowed.toLocaleString('en')} answers were "allowed".`);
