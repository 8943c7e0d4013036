import { capitalise } from '../../base/text/phrases.ts';

export const CORE_KEYS = ['user-agent', 'allow', 'disallow', 'sitemap', 'crawl-delay'] as const;

export const EXTENSION_KEYS = [
  'content-signal',
  'content-usage',
  'license',
  'clean-param',
  'host',
  'request-rate',
  'visit-time',
  'noindex',
] as const;

export type Key = (typeof CORE_KEYS)[number] | (typeof EXTENSION_KEYS)[number];

/** A line that some crawler understands. */
export interface Directive {
  readonly line: number;
  readonly key: Key;
  readonly value: string;
  /** Anything but `exact` counts only in a forgiving reading. */
  readonly form: 'exact' | 'misspelled' | 'no-colon';
}

const KEYS = new Map<string, Key>([...CORE_KEYS, ...EXTENSION_KEYS].map((key) => [key, key]));

// Google's parser takes any key that starts with one of these.
const FORGIVEN =
  /^(?:(user[- ]?agent)|(allow)|(disallow|dissallow|dissalow|disalow|diasllow|disallaw)|site-?map)/;

const USUAL_START = 'Disallow:';
const SHORTEST_DIRECTIVE = 'host:'.length;

function forgivenKey(name: string): Key | undefined {
  const match = FORGIVEN.exec(name);
  if (!match) return undefined;
  return match[1] ? 'user-agent' : match[2] ? 'allow' : match[3] ? 'disallow' : 'sitemap';
}

const isSpace = (code: number): boolean => code === 32 || code === 9 || code === 11 || code === 12;

function trimmed(text: string, from: number, to: number): string {
  let start = from;
  let end = to;
  while (start < end && isSpace(text.charCodeAt(start))) start++;
  while (end > start && isSpace(text.charCodeAt(end - 1))) end--;
  return text.slice(start, end);
}

/** One pass: each separator's next position is looked up again only once it has been passed. */
export function scanDirectives(text: string): Directive[] {
  const next = (char: string, from: number): number => {
    const at = text.indexOf(char, from);
    return at < 0 ? text.length : at;
  };
  const directives: Directive[] = [];
  let feed = -1;
  let carriage = -1;
  let hash = -1;
  let colon = -1;
  for (let start = 0, line = 1; start < text.length; line++) {
    if (feed < start) feed = next('\n', start);
    if (carriage < start) carriage = next('\r', start);
    const end = Math.min(feed, carriage);
    if (end - start >= SHORTEST_DIRECTIVE) {
      if (hash < start) hash = next('#', start);
      // Most lines start so, and they need no search for the colon and no lookup.
      const isUsual = text.startsWith(USUAL_START, start);
      if (!isUsual && colon < start) colon = next(':', start);
      const stop = Math.min(end, hash);
      const directive: Directive | undefined = isUsual
        ? { line, key: 'disallow', value: trimmed(text, start + USUAL_START.length, stop), form: 'exact' }
        : colon < stop
          ? readPair(line, trimmed(text, start, colon), trimmed(text, colon + 1, stop))
          : readWords(line, trimmed(text, start, stop));
      if (directive) directives.push(directive);
    }
    start = end + (carriage === end && feed === end + 1 ? 2 : 1);
  }
  return directives;
}

function readPair(line: number, name: string, value: string): Directive | undefined {
  const lower = name.toLowerCase();
  const exact = KEYS.get(lower);
  const key = exact ?? forgivenKey(lower);
  return key && { line, key, value, form: exact ? 'exact' : 'misspelled' };
}

function readWords(line: number, content: string): Directive | undefined {
  const words = content && /^([^ \t]+)[ \t]+([^ \t]+)$/.exec(content);
  const directive = words ? readPair(line, words[1] as string, words[2] as string) : undefined;
  return directive && { line, key: directive.key, value: directive.value, form: 'no-colon' };
}

export const isRule = ({ key }: Directive): boolean => key === 'disallow' || key === 'allow';

/** The value of a Crawl-delay line, if it is a decimal number. */
export function secondsOf(value: string): number | null {
  const seconds = /^(?:\d+(?:\.\d*)?|\.\d+)$/.test(value) ? Number(value) : Number.NaN;
  return Number.isFinite(seconds) ? seconds : null;
}

export const spellKey = (key: Key): string =>
  key.startsWith('content-') ? key.split('-').map(capitalise).join('-') : capitalise(key);
