// The benchmarks time the build that users install, with the types of its source.
const built: typeof import('../../lib/index.ts') = await import(
  new URL('../../dist/index.js', import.meta.url).href
);

export const { compare, crawlers, evaluate, lint, parse, tidy } = built;
