import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { count, formatNumber, quote } from '../base/text/phrases.ts';
import { isPrivateHost } from '../base/url/ip-address.ts';
import { hasWebScheme, originOf, parseWebUrl } from '../base/url/parse.ts';
import { ADDRESS_PROBLEMS, readAddress, typedSite, typedUrl } from '../base/url/typed.ts';
import type { UrlBatch } from '../jobs/inputs/batch.ts';
import { IS_HEADER } from '../jobs/inputs/batch.ts';
import { describeLayout, MissingColumn } from '../jobs/inputs/layout.ts';
import { isReasonSource } from '../jobs/inputs/search-console.ts';
import { readSitemaps, sitemapFetcher } from '../jobs/inputs/sitemap.ts';
import { readUrlFile } from '../jobs/inputs/url-file.ts';
import { gatherUrls, MOST_URLS, type UrlSet } from '../jobs/inputs/url-set.ts';
import { refusingLogs } from '../jobs/logs/reading/lines.ts';
import { type Environment, ownUserAgent } from './environment.ts';
import { chunksOf } from './files.ts';
import { createStatus, type Status } from './terminal.ts';

export interface UrlOptions {
  /** Each is a file, a sitemap's URL, or `-`. */
  urls?: string[];
  column?: string;
  sheet?: string;
  /** The column that says where each URL must lead. */
  to?: string;
  base?: string;
  userAgent?: string;
  areSites?: boolean;
  /** A flag that the command does not have, and so no message may advise. */
  lacksFlag?: 'base' | 'column';
}

export interface UrlSources {
  /** The URLs given as arguments, then those of the lists, as they are read. */
  urls: AsyncIterable<string>;
  /** The same in batches. Read only one of the two. */
  batches: AsyncIterable<UrlBatch>;
  hasList: boolean;
  readsStdin: boolean;
  /** Once `urls` has ended: says how the rows add up, and throws if one that was meant as a URL was skipped. */
  finish(): Promise<void>;
}

const LIST_FILE = /\.(?:[ct]sv|txt|xlsx|xml|zip|gz)$/i;

/** Moves the arguments that are files to `urls`. A shell makes them of `--urls *.zip`, and `a.zip` could pass for a host. */
export function withListsApart<Options extends UrlOptions>(
  args: string[],
  options: Options,
): [string[], Options] {
  // Without --urls, /sitemap.xml is a site's path even if this computer has such a file.
  const lists = args.filter(
    (each) => LIST_FILE.test(each) && (options.urls || each[0] !== '/') && existsSync(each),
  );
  return lists.length === 0
    ? [args, options]
    : [
        args.filter((each) => !lists.includes(each)),
        { ...options, urls: [...(options.urls ?? []), ...lists] },
      ];
}

/** What every command that takes URLs reads them with. Bare paths belong to `--base`, or else to `site`. */
export function urlSources(
  given: string[],
  options: UrlOptions,
  site: string | null,
  environment: Environment,
  status: Status,
): UrlSources {
  const base = options.base ? typedSite(options.base).origin : site;
  const lists = [...new Set([...(options.urls ?? []), ...given.filter((each) => each === '-')])];
  const named = given.filter((each) => each !== '-').map((argument) => urlOfArgument(argument, base));
  const tally = { used: 0, skipped: 0, notable: 0, bad: 0, hasBarePath: false, hasLeftServer: false };

  let withoutMap = 0;
  /** Beside a redirect map, another list may bring only the clicks. */
  async function* batchesOf(list: string): AsyncGenerator<UrlBatch> {
    try {
      yield* read(list, options);
    } catch (error) {
      if (!(error instanceof MissingColumn) || !options.to || ++withoutMap === lists.length || list === '-')
        throw error;
      yield* read(list, {});
    }
  }

  function read(list: string, { column, sheet, to, areSites }: UrlOptions): AsyncIterable<UrlBatch> {
    const fetchSitemap = sitemapFetcher(environment.network, {
      headers: () => ({ 'user-agent': options.userAgent ?? ownUserAgent(environment) }),
    });
    if (hasWebScheme(list)) return readSitemaps([typedUrl(list).href], fetchSitemap);
    const chunks = chunksOf(list, environment);
    return readUrlFile(areSites ? refusingLogs(chunks) : chunks, {
      base,
      column,
      sheet,
      to,
      areSites,
      fetchSitemap,
    });
  }

  async function* urls(): AsyncGenerator<string> {
    for await (const batch of batches()) yield* batch.urls;
  }

  async function* batches(): AsyncGenerator<UrlBatch> {
    yield { urls: named, skipped: [], source: 'argument' };
    for (const list of lists) {
      for await (const batch of batchesOf(list)) {
        const { urls: some, skipped, layout, warning } = batch;
        const note = layout && !isReasonSource(batch.source) && describeLayout(layout);
        if (note)
          await status.say(
            `${list}: ${note}${options.column || options.lacksFlag === 'column' ? '' : ' To read it another way, use --column.'}`,
          );
        if (warning)
          await status.say(
            `${list}: warning: ${warning}${layout?.sheets && !options.lacksFlag ? ' Choose with --sheet.' : ''}`,
          );
        const [server, listed] = [parseWebUrl(list), some[0] && originOf(some[0])];
        if (
          server &&
          listed &&
          listed !== server.origin &&
          isPrivateHost(server.hostname) &&
          !tally.hasLeftServer
        ) {
          tally.hasLeftServer = true;
          await status.say(
            `${list}: warning: it lists URLs on ${listed}, so that site is checked, and not this server. For the server, run: audit ${server.origin} --as ${listed}`,
          );
        }
        const notable = skipped.filter(({ problem }) => problem !== IS_HEADER);
        for (const { place, text, problem } of notable)
          await status.say(`${list}, ${place}: skipped ${quote(text)}: ${problem}.`);
        tally.used += some.length;
        tally.skipped += skipped.length;
        tally.notable += notable.length;
        tally.bad += skipped.filter(({ isHarmless }) => !isHarmless).length;
        tally.hasBarePath ||= batch.needsSite ?? false;
        yield { source: basename(list), ...batch };
      }
    }
  }

  return {
    urls: urls(),
    batches: batches(),
    hasList: lists.length > 0,
    readsStdin: lists.includes('-'),
    async finish() {
      const { used, skipped, bad, hasBarePath } = tally;
      if (tally.notable > 0)
        await status.say(
          `${count(used + skipped, 'row')} read: ${formatNumber(used)} used, ${formatNumber(skipped)} skipped.`,
        );
      if (lists.length > 0 && used === 0)
        throw new Error(
          `The list holds no URL${bad > 0 ? ' that could be read' : ''}.${hasBarePath && options.lacksFlag !== 'base' ? ' Bare paths need --base.' : ''}`,
        );
      if (bad > 0) throw new Error(`${count(bad, 'row')} could not be checked.`);
    },
  };
}

function urlOfArgument(argument: string, base: string | null): string {
  if (readAddress(argument, base) === 'needs_site')
    throw new Error(`Cannot check ${quote(argument)}: ${ADDRESS_PROBLEMS.needs_site}. Give --base.`);
  return typedUrl(argument, base).href;
}

export type LoadedUrls = UrlSet & { finish(): Promise<void> };

/** The distinct URLs, for a command that needs them all at once. `finish` is as above. */
export async function loadUrls(
  options: UrlOptions,
  site: string | null,
  environment: Environment,
  given: string[] = [],
): Promise<LoadedUrls> {
  const { batches, finish } = urlSources(given, options, site, environment, createStatus(environment));
  const { set } = await gatherUrls(batches, { name: 'list', mostOrigins: MOST_URLS });
  // A list that gave nothing is an error before any answer, not after it.
  if (set.urls.length === 0) await finish();
  return { ...set, finish };
}
