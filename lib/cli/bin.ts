#!/usr/bin/env node
import { nodeEnvironment } from './node-environment.ts';
import { run } from './program.ts';

// A reader such as `head` may leave early. What was not checked has not passed.
process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? 1 : 2));

process.exitCode = await run(process.argv.slice(2), nodeEnvironment());
