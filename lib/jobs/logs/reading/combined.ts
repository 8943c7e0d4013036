import { mayBeForwarded } from '../addresses.ts';
import type { LogEntry } from './entry.ts';

const ADDRESS = /^(?:\d+\.\d+\.\d+\.\d+(?::\d+)?|\[?[\da-f]*:[\da-f.]*:[\da-f:.]*(?:\]:\d+|\])?)$/i;
const HOST = /^[\w.-]+\.[a-z][\w-]*(?::\d+)?$|^localhost(?::\d+)?$/i;

/** Where a quoted field that starts at `from` ends. */
function closingQuote(line: string, from: number): number {
  let at = line.indexOf('"', from);
  while (at > 0 && line.charCodeAt(at - 1) === 92 && line.charCodeAt(at - 2) !== 92)
    at = line.indexOf('"', at + 1);
  return at;
}

/** Apache's and nginx's line. Most lines are visitors', so only the User-Agent is cut out before it is asked for. */
class CombinedEntry implements LogEntry {
  constructor(
    private readonly line: string,
    private readonly opening: number,
    private readonly closing: number,
    private readonly requestEnd: number,
    private readonly agentEnd: number,
    readonly userAgent: string | null,
  ) {}

  get request(): string {
    return this.line.slice(this.closing + 3, this.requestEnd);
  }
  get time(): string {
    return this.line.slice(this.opening + 2, this.closing);
  }
  get status(): string {
    return this.line.slice(this.requestEnd + 2, this.requestEnd + 5);
  }
  /** Apache writes a dash for no bytes. */
  get bytes(): string {
    const end = this.line.indexOf(' ', this.requestEnd + 6);
    const text = this.line.slice(this.requestEnd + 6, end < 0 ? undefined : end);
    return text === '-' ? '0' : text;
  }
  /** Of several, the last: the others are a forwarded list. */
  get address(): string {
    return this.lead.findLast((word) => ADDRESS.test(word)) ?? '';
  }
  /** It stands before the address, or in a field after the User-Agent. */
  get forwarded(): string {
    const before = this.lead.filter((word) => ADDRESS.test(word)).slice(0, -1);
    const after = this.agentEnd < 0 ? [] : this.line.slice(this.agentEnd + 1).split('"');
    const lists = after.map((field) => field.trim().split(/,\s*/));
    const list = lists.find((words) => words.every((word) => ADDRESS.test(word)) && mayBeForwarded(words));
    return (before.length > 0 ? before : (list ?? [])).join();
  }
  /** A virtual host stands before the address, or in place of the identity. Without an address, a name is the client's. */
  get host(): string {
    if (this.line.indexOf(' ') === this.opening - 4) return '';
    const { lead } = this;
    return (lead.some((word) => ADDRESS.test(word)) && lead.find((word) => HOST.test(word))) || '';
  }
  /** The words before the time, except the user's name. */
  private get lead(): string[] {
    const words = this.line
      .slice(0, this.opening)
      .split(/[ ,"]+/)
      .filter(Boolean);
    return words.length > 2 && !ADDRESS.test(words.at(-1) as string) ? words.slice(0, -1) : words;
  }
}

export function readCombined(line: string): LogEntry | null {
  const closing = line.indexOf('] "');
  // The time nearly always has 26 characters, and a search backwards is slow.
  const opening =
    line.charCodeAt(closing - 27) === 91 && line.charCodeAt(closing - 28) === 32
      ? closing - 28
      : line.lastIndexOf(' [', closing);
  const requestEnd = closingQuote(line, closing + 3);
  const digit = line.charCodeAt(requestEnd + 4);
  if (closing < 0 || opening < 0 || requestEnd < 0 || !(digit >= 48 && digit <= 57)) return null;
  const referrer = line.indexOf('"', requestEnd + 1);
  // What follows the size without quotes may be a User-Agent, which another format reads.
  if (referrer < 0 && line.includes('/', requestEnd)) return null;
  const referrerEnd = referrer < 0 ? -1 : closingQuote(line, referrer + 1);
  const agent = referrerEnd < 0 ? -1 : line.indexOf('"', referrerEnd + 1);
  const agentEnd = agent < 0 ? -1 : closingQuote(line, agent + 1);
  // A line that is cut off inside its quotes is not whole.
  if (referrer >= 0 && agentEnd < 0 && (agent >= 0 || referrerEnd < 0)) return null;
  return new CombinedEntry(
    line,
    opening,
    closing,
    requestEnd,
    agentEnd,
    agentEnd < 0 ? null : line.slice(agent + 1, agentEnd),
  );
}
