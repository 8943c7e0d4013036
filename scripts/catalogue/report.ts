// `npm run catalogue -- FILE`: how our names differ from a copy of the community's AI list.

import { readFileSync } from 'node:fs';
import { decodeUserFile } from '../../lib/base/text/user-file.ts';
import { visible } from '../../lib/base/text/visible.ts';
import { compareWithList, namesInList, STALE_AFTER_DAYS } from './differences.ts';

const [, , file] = process.argv;
const names = file ? namesInList(decodeUserFile(readFileSync(file))) : [];
if (names.length === 0) {
  console.error('Give the robots.json or robots.txt of github.com/ai-robots-txt/ai.robots.txt.');
  process.exit(2);
}
const { added, dropped, stale } = compareWithList(names, Date.now());
for (const [title, rows] of Object.entries({
  'On the list, but unknown to us': added,
  'In our second tier, but not on the list': dropped,
  [`Not checked for ${STALE_AFTER_DAYS} days`]: stale,
}))
  console.log([`${title}: ${rows.length}`, ...rows.map(visible)].join('\n  '));
