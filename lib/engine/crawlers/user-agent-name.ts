import { findCrawler, findInEitherTier } from './lookup.ts';

const CONTACT = /\+?(?:https?:\/\/|www\.|mailto:)[^\s;),]*|[^\s;(,]+@[^\s;),]+/gi;
// "like Googlebot" and "compatible with Googlebot" name someone else.
const MENTION = /\b(?:like|compatible with|similar to|based on|not)\s+[\w.-]+/gi;
const VERSION = /\/[^\s;(),]*|\s(?:v|beta |version )?\d(?![\w.]*(?:bot|spider))[\w.]*(?=$|[\s;(),])/gi;

const CRAWLER_WORD =
  /bot|crawl|spider|scrap|fetch|slurp|scan|monitor|check|preview|archiv|index|feed|proxy|agent\b/i;

const BROWSER_WORD = new RegExp(
  `^(?:${[
    'Mozilla|AppleWebKit|KHTML|Gecko|Chrom(?:e|ium)|CriOS|Safari|Firefox|FxiOS|Version|Mobile|Edg\\w*|OP[RTX]|Opera|Mini|Presto|Trident|MSIE',
    '\\w+Browser|Vivaldi|Brave|Whale|DuckDuckGo|Ddg|GSA|Silk|SeaMonkey|Waterfox|Iceweasel|Ubuntu|PaleMoon|Goanna|Focus|Klar|Electron|Instagram|FB\\w+',
    'compatible|Windows|NT|Win\\d+|WOW64|x64|x86_64|i686|aarch64|arm\\w*|X11|Linux|Red|Hat|CentOS|Fedora|CrOS|Macintosh|Intel|Mac|OS|X|CPU',
    'iPhone|iPad|iPod|Android|Build|Touch|wv|rv|U|K|NET|CLR|SV1|[a-z]{2}-[a-z]{2}',
  ].join('|')})$`,
  'i',
);

/** A browser describes its platform here, with any words that a plug-in or a device maker likes. */
const PLATFORM =
  /^(Mozilla\/\S+ |Opera\/\S+ )\((?:compatible; MSIE|Windows|X11|Macintosh|Linux|Android|iP[aho])[^()]*(?:\([^()]*\)[^()]*)*\)/;

/** The phrases of a text that no browser would send, in order. */
function phrasesOf(text: string): string[] {
  const isBrowserWord = (word: string): boolean =>
    BROWSER_WORD.test(word) || BROWSER_WORD.test(word.replace(/^\.|[\d.]+[A-Z]?$/g, ''));
  return text
    .replace(CONTACT, ';')
    .replace(MENTION, ';')
    .replace(/\[FB[^\]]*\]?|Instagram \d.*/g, ';')
    .replace(VERSION, ';')
    .split(/[;(),[\]]| - /)
    .map((phrase) =>
      (phrase.match(/[\w.-]*[a-z][\w.-]*/gi) ?? []).filter((word) => !isBrowserWord(word)).join(' '),
    )
    .filter((phrase) => phrase.length > 2);
}

/** In the platform, a phrase counts only if it sounds like a crawler or an address stands beside it. */
function candidatesIn(userAgent: string): string[] {
  const [platform = ''] = PLATFORM.exec(userAgent) ?? [];
  const hasContact = platform.search(CONTACT) >= 0;
  // A phone's model can be anything, even "CUBOT".
  const inPlatform = phrasesOf(platform).filter(
    (phrase) => hasContact || findCrawler(phrase) || (CRAWLER_WORD.test(phrase) && !/cubot/i.test(phrase)),
  );
  return [...phrasesOf(userAgent.slice(platform.length)), ...inPlatform];
}

/** The longest known name in a phrase. A lone "Spider" or "Code" is too common to be one. */
function knownIn(phrase: string): string | undefined {
  const words = phrase.split(' ').slice(0, 8);
  const parts = words.flatMap((_, from) =>
    words.slice(from).map((_, more) => words.slice(from, from + more + 1).join(' ')),
  );
  return parts
    .filter(
      (part) => !/^(?:spider|code|operator|openai|yandex|optimizer)$/i.test(part) && findInEitherTier(part),
    )
    .sort((a, b) => b.length - a.length)[0];
}

/** The crawler's name in a whole User-Agent string. Null for an ordinary browser's. */
export function nameInUserAgent(userAgent: string): string | null {
  const phrases = candidatesIn(userAgent);
  const known = phrases.flatMap((phrase) => knownIn(phrase) ?? []);
  const name =
    known.find((each) => findCrawler(each)) ??
    known[0] ??
    phrases.find((phrase) => CRAWLER_WORD.test(phrase) && !/^(?:ro)?bot$/i.test(phrase)) ??
    phrases[0] ??
    // No browser gives an address.
    /(?:\/\/|@)(?:www\.)?([\w.-]+)/.exec(userAgent)?.[1];
  return name?.split(' ').slice(0, 4).join(' ').slice(0, 64).trim() ?? null;
}
