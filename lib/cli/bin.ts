#!/usr/bin/env node
import { setFlagsFromString } from 'node:v8';
import { nodeEnvironment } from './node-environment.ts';
import { run } from './program.ts';

// Given enough RAM, V8 lets garbage grow to three times the live heap. A long run stays small without that.
setFlagsFromString('--heap-growing-percent=30');
// Node 20 has no middle compiler, and spends a third of a short crawl on optimising code that soon ends.
if (process.argv[2] === 'audit' && process.versions.v8.startsWith('11.3.')) {
  setFlagsFromString('--interrupt-budget=500000');
  setFlagsFromString('--no-turbo-inlining');
  setFlagsFromString('--no-parallel-scavenge');
  setFlagsFromString('--semi-space-growth-factor=8');
}
// Past a limit on file size, a write should fail with a message, and not end the process.
process.on('SIGXFSZ', () => {});

process.exitCode = await run(process.argv.slice(2), nodeEnvironment());
