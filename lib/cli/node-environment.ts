import { readFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { systemClock } from '../net/fetch/transport.ts';
import type { Environment, Output } from './environment.ts';
import { createNodeTransport, resolveName } from './http/transport.ts';

const outputTo = (stream: NodeJS.WriteStream): Output => ({
  write: (text) => new Promise((resolve) => (stream.write(text) ? resolve() : stream.once('drain', resolve))),
  isTerminal: stream.isTTY === true,
});

export const nodeEnvironment = (): Environment => ({
  network: { transport: createNodeTransport(resolveName, process.env), clock: systemClock },
  resolve: resolveName,
  sleep: setTimeout,
  stdin: () => process.stdin,
  stdout: outputTo(process.stdout),
  stderr: outputTo(process.stderr),
  env: process.env,
  version: JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8')).version,
});
