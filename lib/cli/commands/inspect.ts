import { diagnose } from '../../answers/diagnosis/diagnose.ts';
import { FRAGMENT_ROUTE } from '../../answers/page/page.ts';
import type { ReportInput } from '../../answers/report/input.ts';
import { count, formatNumber } from '../../base/text/phrases.ts';
import { isSameSite } from '../../base/url/identity.ts';
import { originOf } from '../../base/url/parse.ts';
import { typedSite, typedUrl } from '../../base/url/typed.ts';
import type { ReadingName } from '../../engine/robots/types.ts';
import { followed } from '../../jobs/check/follow.ts';
import { isFailedMove, movedUrl } from '../../jobs/check/move.ts';
import { inspectPages } from '../../jobs/check/page-check.ts';
import { createVisitor, disguiseOf } from '../../jobs/check/visitor.ts';
import { googleReasons } from '../../jobs/inputs/search-console.ts';
import type { UrlSet } from '../../jobs/inputs/url-set.ts';
import { weightOf } from '../../jobs/inputs/weight.ts';
import type { Network } from '../../net/fetch/transport.ts';
import type { RenderOptions } from '../browser/rendering.ts';
import { addRenderOptions, renderingFor } from '../browser/rendering.ts';
import { type Environment, EXIT, ownUserAgent } from '../environment.ts';
import type { StandIn } from '../stand-in/stand-in.ts';
import { standInFor } from '../stand-in/stand-in.ts';
import { addShared, crawlersNamed, type Subcommand } from '../subcommand.ts';
import { createStatus, painter } from '../terminal.ts';
import type { LoadedUrls } from '../url-sources.ts';
import { loadUrls, type UrlOptions, withListsApart } from '../url-sources.ts';
import type { Inspected, ListFacts } from './inspect-formats.ts';
import { asCsv, asJson, asText, SILENT } from './inspect-formats.ts';
import { fails, inspectSummary } from './inspect-summary.ts';

interface InspectOptions extends UrlOptions, RenderOptions {
  agent?: string[];
  reading?: ReadingName;
  as?: string;
  host?: string;
  asCrawler?: boolean;
  follow?: boolean;
  failures?: boolean;
  weight?: string;
  rate?: number;
  json?: boolean;
  csv?: boolean;
  html?: boolean;
}

/** The URLs to check, the weightiest first. A URL loses its fragment, but one that names a route is asked about as such. */
async function urlsOf(
  given: string[],
  options: InspectOptions,
  site: string | null,
  environment: Environment,
): Promise<{ list: LoadedUrls; urls: string[]; facts: ListFacts }> {
  const routes = given.filter((each) => FRAGMENT_ROUTE.test(each));
  const list = await loadUrls(
    options,
    site,
    environment,
    given.filter((each) => !routes.includes(each)),
  );
  // A second list may bring only the clicks of a map's URLs.
  const listed = options.to ? list.urls.filter((url) => list.targets?.has(url)) : list.urls;
  if (options.to && (given.some((each) => each !== '-') || listed.length === 0))
    throw new Error('With --to, every URL must come from a table that has this column.');
  if (listed.length < list.urls.length)
    await createStatus(environment).say(
      `${count(list.urls.length - listed.length, 'URL')} of the other lists ${list.urls.length - listed.length > 1 ? 'are' : 'is'} not in the map, and not checked.`,
    );
  const weight = weightOf(list, options.weight);
  const base = options.base ? typedSite(options.base).origin : site;
  const urls = [
    ...routes.map((route) => typedUrl(route, base).href + route.slice(route.indexOf('#'))),
    ...(weight ? listed.toSorted((a, b) => weight.of(b) - weight.of(a)) : listed),
  ];
  return { list, urls, facts: { weight, reasons: googleReasons(list), isMove: options.to !== undefined } };
}

/** A stand-in reaches nothing else, but a map may lead to a new site, which its author has named. */
function networkWith(standIn: StandIn | null, { targets }: UrlSet, { network }: Environment): Network {
  if (!standIn) return network;
  const named = new Set(
    [...(targets?.values() ?? [])].filter((url) => !isSameSite(url, standIn.site.href)).map(originOf),
  );
  return {
    ...network,
    transport: (hop) => (named.has(originOf(hop.url)) ? network : standIn).transport(hop),
  };
}

function inspected(input: ReportInput, planned: string | undefined, follows: boolean): Inspected {
  const [{ url, crawlers }, hops] = [input, input.evidence?.served?.redirects ?? []];
  const own = crawlers.map((crawler) => ({ crawler, diagnosis: diagnose(input, crawler) }));
  return {
    input,
    results: own.map(({ crawler, diagnosis }) => ({
      url,
      token: crawler.token,
      diagnosis: follows || planned ? followed(url, diagnosis, hops, crawler, planned) : diagnosis,
    })),
    moved: planned && own[0] ? movedUrl(url, planned, own[0].diagnosis, hops) : undefined,
  };
}

async function inspect(typed: string[], flags: InspectOptions, environment: Environment): Promise<number> {
  const [args, options] = withListsApart(typed, flags);
  if (options.host && options.as === undefined) throw new Error('--host is for a folder, with --as.');
  if (options.as !== undefined && args.length === 0)
    throw new Error('With --as, name the folder or the server first, and then the pages.');
  const standIn =
    options.as === undefined
      ? null
      : await standInFor(args[0] as string, options.as, options.host, environment);
  const given = args.slice(standIn ? 1 : 0);
  if (given.length === 0 && !options.urls) throw new Error('Name at least one URL, or a list with --urls.');
  const crawlers = await crawlersNamed(options.agent ?? ['Googlebot'], environment);
  const { list, urls, facts } = await urlsOf(given, options, standIn?.site.origin ?? null, environment);

  const [status, paint, { stdout }] = [createStatus(environment), painter(environment), environment];
  const isReport =
    (facts.isMove || facts.reasons.size > 0) &&
    !options.json &&
    !options.csv &&
    !options.html &&
    !options.failures;
  const format =
    options.html || isReport ? SILENT : (options.json ? asJson : options.csv ? asCsv : asText)(facts, paint);
  const [judging, signal, summary] = [
    { crawlers, reading: options.reading ?? null },
    environment.interruption(),
    inspectSummary(facts, urls.length),
  ];
  const isOwnComputer =
    Boolean(standIn?.isLocal) &&
    [...(list.targets?.values() ?? [])].every((url) => isSameSite(url, standIn?.site.href ?? ''));
  const { rendering, close } = renderingFor(options, environment, isOwnComputer);
  const pages = inspectPages(urls, {
    ...judging,
    rendering,
    visitor: createVisitor({
      ...judging,
      signal,
      network: networkWith(standIn, list, environment),
      userAgent: options.userAgent ?? ownUserAgent(environment),
      onWait: status.onWait,
      rate: options.rate ?? (isOwnComputer ? undefined : 'usual'),
      ignoresCrawlDelay: isOwnComputer,
    }),
    testsFirewall: options.asCrawler,
    disguises: options.asCrawler ? crawlers.flatMap((crawler) => disguiseOf(crawler)) : [],
  });

  let [done, printed] = [0, 0];
  status.progress('Inspecting…');
  await stdout.write(format.head);
  try {
    for await (const input of pages) {
      const page = inspected(input, list.targets?.get(input.url), options.follow ?? false);
      status.clear();
      if (!options.failures || page.results.some(fails) || (page.moved && isFailedMove(page.moved)))
        await stdout.write(format.entry(page, printed++ === 0));
      summary.add(page);
      status.progress(`Inspected ${formatNumber(++done)} of ${formatNumber(urls.length)}…`);
    }
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    await close();
  }
  status.clear();
  const [site = null, other] = list.origins.keys();
  const notices = [
    ...(standIn ? [standIn.notice] : []),
    ...(done < urls.length
      ? [`It was interrupted after ${formatNumber(done)} of ${count(urls.length, 'URL')}.`]
      : []),
  ];
  await stdout.write(
    options.html
      ? summary.html(other ? null : site, notices, environment.network.clock.now())
      : isReport
        ? summary.text(paint)
        : format.foot,
  );
  const whyNot = summary.hasUnrenderedShells() && rendering?.whyNot();
  for (const line of [...summary.lines(isReport), ...notices, ...(whyNot ? [whyNot] : [])])
    await status.say(line);
  if (signal.aborted) return EXIT.interrupted;
  await list.finish();
  return summary.hasFailures() ? EXIT.failed : EXIT.passed;
}

export const inspectCommand: Subcommand<InspectOptions> = {
  name: 'inspect',
  summary: 'why is a page not indexed?',
  description: 'say whether each page can be indexed, and why not',
  define: (command) =>
    addShared(
      addRenderOptions(command),
      'as',
      'host',
      'agent',
      'reading',
      'urls',
      'column',
      'sheet',
      'weight',
      'base',
      'userAgent',
      'header',
      'rate',
      'json',
      'csv',
      'html',
    )
      .argument(
        '[url...]',
        'pages to inspect, or - to read them from standard input; with --as, a built folder or a server comes first',
      )
      .option('--follow', 'judge the page at which each URL ends up')
      .option(
        '--to <column>',
        'the list’s column with the URL that each must lead to, by permanent redirects',
      )
      .option('--failures', 'print only the pages that are excluded or unconfirmed')
      .option(
        '--as-crawler',
        'find a firewall: also ask as each crawler, and for each site’s first page as each AI product',
      ),
  exits:
    'Exits 1 if a page is excluded or unconfirmed, or a move fails; 2 on misuse, 130 after Ctrl-C, and otherwise 0.',
  run: inspect,
};
