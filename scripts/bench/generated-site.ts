import { type Answer, page } from '../support/site.ts';

const WORDS =
  'tea leaf water kettle garden autumn roast pack order ship small whole charcoal hand cup pot'.split(' ');
const CHILDREN = 10;

/** A tree of pages, each with 200 words of its own, 30 links and a canonical. */
export const generatedSite =
  (size: number) =>
  (url: string): Answer => {
    const number = url === '/' ? 0 : Number(/^\/p\/(\d+)$/.exec(url)?.[1] ?? size);
    if (number >= size) return { status: 404 };
    const words = Array.from(
      { length: 200 },
      (_, at) => WORDS[(Math.imul(number + 1, 2654435761 + 2 * at) >>> 12) % WORDS.length],
    );
    const children = Array.from({ length: CHILDREN }, (_, at) => number * CHILDREN + at + 1);
    const links = [...children, ...Array.from({ length: 20 }, (_, at) => at + 1)].filter(
      (each) => each < size,
    );
    return page(
      `<nav>${links.map((each) => `<a href="/p/${each}">Page ${each}</a>`).join('')}</nav><main><h1>Page ${number}</h1><p>${words.join(' ')}</p></main>`,
      `<title>Page ${number}</title><link rel="canonical" href="${url}"><link rel="stylesheet" href="/site.css"><script src="/site.js"></script>`,
    );
  };
