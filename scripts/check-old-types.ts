// `npm run test:types`: the built declarations, under the oldest TypeScript that the README names.

import { execFileSync } from 'node:child_process';

const ENTRIES = ['dist/index.d.ts', 'dist/library/robots-parser.d.ts', 'dist/library/robots-parser.d.cts'];
// No types of Node's, which a browser's project lacks too.
const FLAGS = '--noEmit --strict --module nodenext --target es2022 --typeRoots none'.split(' ');

execFileSync('npx', ['--yes', '--package', 'typescript@5.2.2', '--', 'tsc', ...FLAGS, ...ENTRIES], {
  stdio: 'inherit',
});
