#!/usr/bin/env node
import { setFlagsFromString } from 'node:v8';
import { nodeEnvironment } from './node-environment.ts';
import { run } from './program.ts';

// Given enough RAM, V8 lets garbage grow to three times the live heap. A long run stays small without that.
setFlagsFromString('--heap-growing-percent=30');
// Past a limit on file size, a write should fail with a message, and not end the process.
process.on('SIGXFSZ', () => {});

process.exitCode = await run(process.argv.slice(2), nodeEnvironment());
