import { messageOf } from '../../base/text/phrases.ts';
import type { HeaderList } from '../../net/fetch/transport.ts';
import type { Spellings } from './hosts.ts';

/** A redirect, or a rewrite to another file. */
export interface Route {
  to: string;
  status: number;
  /** It applies even if there is such a file. */
  isForced: boolean;
  /** It is chosen by the query, which is then not passed on. */
  takesQuery?: boolean;
}

/** As a URL has it. A header could carry only bytes. */
export const escapedPath = (written: string): string => written.replace(/[^\0-\x7f]+/g, encodeURI);

/** What a project's files of rules do to a request. */
export interface HostRules {
  routeFor(url: URL): Route | null;
  headersFor(url: URL): HeaderList;
  /** In place of the host's usual ones. */
  html?: Spellings;
}

export const NO_RULES: HostRules = { routeFor: () => null, headersFor: () => [] };

/** A mistake in a file of rules would stop the deploy too. */
export function parsedOrRefused<Value>(name: string, parse: () => Value): Value {
  try {
    return parse();
  } catch (error) {
    throw new Error(`${name} is not valid: ${messageOf(error).split('\n')[0]}`);
  }
}
