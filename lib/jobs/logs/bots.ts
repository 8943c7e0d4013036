import { isbot } from 'isbot';
import { CATALOGUE } from '../../engine/crawlers/catalogue.ts';
import { findCrawler, findInEitherTier } from '../../engine/crawlers/lookup.ts';
import { nameInUserAgent } from '../../engine/crawlers/user-agent-name.ts';
import { detached, plainUserAgent } from './reading/entry.ts';

const MOST_REMEMBERED = 20_000;
const RECENT = 4093;
const LONGEST_USER_AGENT = 512;
const CATALOGUE_NAME = new RegExp(CATALOGUE.map(({ token }) => token.replaceAll('.', '\\.')).join('|'), 'i');

/** The bot's name in each User-Agent, or null for a person's browser. */
export function botNamer(): (userAgent: string) => string | null {
  const known = new Map<string, string | null>();
  function nameOf(whole: string): string | null {
    const remembered = known.get(whole);
    if (remembered !== undefined) return remembered;
    const written = detached(whole.slice(0, LONGEST_USER_AGENT));
    const userAgent = plainUserAgent(written);
    const isBot = isbot(userAgent);
    const name = isBot || CATALOGUE_NAME.test(userAgent) ? nameInUserAgent(userAgent) : null;
    const bot =
      (name && (isBot ? findInEitherTier(name) : findCrawler(name))?.token) ??
      (isBot ? (name ?? 'Unnamed bots') : null);
    if (known.size >= MOST_REMEMBERED) known.clear();
    known.set(written, bot);
    return bot;
  }

  // A map reads every character to find its place. A few of them, and one comparison, mostly do.
  const recent = new Array<{ userAgent: string; bot: string | null } | undefined>(RECENT).fill(undefined);
  return (whole) => {
    const { length } = whole;
    const mixed =
      length * 961 +
      whole.charCodeAt(length - 1) * 31 +
      whole.charCodeAt(length >> 2) * 7 +
      whole.charCodeAt(length - (length >> 3) - 1) * 131;
    const last = recent[mixed % RECENT];
    if (last?.userAgent === whole) return last.bot;
    const bot = nameOf(whole);
    if (length <= LONGEST_USER_AGENT) recent[mixed % RECENT] = { userAgent: detached(whole), bot };
    return bot;
  };
}
