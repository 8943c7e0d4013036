import { readdirSync, readFileSync } from 'node:fs';
import { forbiddenImports } from './import-rules.ts';

const files = ['lib', 'components', 'entrypoints'].flatMap((root) =>
  readdirSync(root, { recursive: true, encoding: 'utf8' })
    .filter((path) => /\.tsx?$/.test(path))
    .map((path) => `${root}/${path.replaceAll('\\', '/')}`),
);
const problems = files.flatMap((file) => forbiddenImports(file, readFileSync(file, 'utf8')));
console.log(problems.join('\n') || `The imports of ${files.length} files follow the layers.`);
process.exitCode = problems.length > 0 ? 1 : 0;
