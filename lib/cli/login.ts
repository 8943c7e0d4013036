import { hasWebScheme, parseWebUrl } from '../base/url/parse.ts';
import { withLogin } from '../net/fetch/transport.ts';
import type { Environment } from './environment.ts';
import { createStatus } from './terminal.ts';

/** Never quotes the text, which may be a password. */
function readHeader(text: string, index: number): [string, string] {
  const [, name, value] = /^([\w-]+):\s*([ -~]*)$/.exec(text) ?? [];
  if (!name || value === undefined)
    throw new Error(`--header number ${index + 1} is not "Name: value" in printable ASCII.`);
  return [name.toLowerCase(), value];
}

/** Sends `--header` to the origins that the command line names. If it names none, the first to be asked stands for them. */
export function withHeaders(environment: Environment, headers: string[], named: unknown[]): Environment {
  const values = Object.fromEntries(headers.map(readHeader));
  const origins = new Set(
    named.flatMap(
      (text) => (typeof text === 'string' && hasWebScheme(text) && parseWebUrl(text)?.origin) || [],
    ),
  );
  const told = new Set<string>();
  function isOwn(origin: string): boolean {
    if (origins.size === 0) origins.add(origin);
    if (origins.has(origin) && told.size < told.add(origin).size)
      createStatus(environment).say(
        `${origin} is sent your --header. Its answers are what crawlers would see without the password.`,
      );
    return origins.has(origin);
  }
  return { ...environment, network: withLogin(environment.network, isOwn, values) };
}
