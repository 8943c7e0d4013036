// A glob is a set of whole paths, written as a path in which `#` stands for any text.
// No pattern holds a `#`, so a rule matches a glob's own text only if it matches all of its paths.
// That lets the engine answer for a whole glob by looking at one string.

import type { Budget } from './budget.ts';

export const EVERY_PATH = '/#';

/** Every path starts with `/`, so a pattern must start with that or with a wildcard. */
export const canMatch = (pattern: string): boolean => pattern[0] === '/' || pattern[0] === '*';

/** The globs whose union is all the paths that a pattern matches. */
export function globsOf(pattern: { glob(): string }): string[] {
  const glob = pattern.glob();
  if (glob[0] !== '#') return glob[0] === '/' ? [glob] : [];
  return glob[1] === '/' ? [glob.slice(1), `/${glob}`] : [`/${glob}`];
}

/** Whether every path of `inner` is in `outer`. */
export function covers(outer: string, inner: string): boolean {
  const [head = '', ...parts] = outer.split('#');
  const tail = parts.pop();
  if (tail === undefined || !inner.startsWith(head)) return outer === inner;
  let at = head.length;
  for (const part of parts) {
    at = inner.indexOf(part, at);
    if (at < 0) return false;
    at += part.length;
  }
  return inner.length - tail.length >= at && inner.endsWith(tail);
}

export const headOf = (glob: string): string => glob.split('#', 1)[0] as string;
const tailOf = (glob: string): string => glob.slice(glob.lastIndexOf('#') + 1);

/** Two patterns can share a path only if the text before one's first wildcard starts the other's. */
export const headsAgree = (a: string, b: string): boolean =>
  a.length < b.length ? b.startsWith(a) : a.startsWith(b);

/**
 * Globs whose union is the paths in both, the most general first. Literal parts may overlap:
 * `#ab#` and `#bc#` give `#ab#bc#`, `#bc#ab#` and `#abc#`.
 */
export function* intersect(a: string, b: string, budget: Budget): Generator<string> {
  if (!budget.spend(40 + a.length + b.length)) return;
  if (covers(a, b)) return yield b;
  if (covers(b, a)) return yield a;
  const [tailA, tailB] = [tailOf(a), tailOf(b)];
  if (!headsAgree(headOf(a), headOf(b)) || !(tailA.endsWith(tailB) || tailB.endsWith(tailA))) return;

  const seen = new Set<string>();
  const isNew = (key: string): boolean => budget.spend(40 + key.length) && seen.size < seen.add(key).size;
  const walks: [number, number, string][] = [[0, 0, '']];
  for (let walk = walks.pop(); walk && budget.spend(8); walk = walks.pop()) {
    const [i, j, glob] = walk;
    const [x, y] = [a[i], b[j]];
    if (x === undefined && y === undefined) {
      if (isNew(glob)) yield glob;
    } else if (x === '#' && y === '#') {
      const open = glob.endsWith('#') ? glob : `${glob}#`;
      if (isNew(`${i} ${j} ${open}`)) walks.push([i, j + 1, open], [i + 1, j, open]);
    } else if (x === '#' || y === '#') {
      // The wildcard ends here, or takes in the other's character.
      walks.push(x === '#' ? [i + 1, j, glob] : [i, j + 1, glob]);
      if (x && y) walks.push(x === '#' ? [i, j + 1, glob + y] : [i + 1, j, glob + x]);
    } else if (x === y) walks.push([i + 1, j + 1, glob + x]);
  }
}
