import { diagnose } from '../../answers/diagnosis/diagnose.ts';
import { reportOnAi } from '../../answers/report/ai-report.ts';
import type { ReportInput } from '../../answers/report/input.ts';
import { csvLines } from '../../base/text/csv.ts';
import type { ReadingName } from '../../engine/robots/types.ts';
import type { PageResult } from '../../jobs/pages/many-pages.ts';
import { DIAGNOSIS_COLUMNS, diagnosisRow, inspectPages, tallyStatuses } from '../../jobs/pages/many-pages.ts';
import { disguiseOf } from '../../jobs/pages/visitor.ts';
import { type Environment, EXIT, ownUserAgent } from '../environment.ts';
import { addShared, crawlersNamed, type Subcommand } from '../subcommand.ts';
import { createStatus, diagnosisAsLines, type Paint, painter, paintStatus } from '../terminal.ts';
import { loadUrls, type UrlOptions } from '../url-sources.ts';
import { type Format, jsonFormat } from './check-formats.ts';
import { productsAsLines } from './products-text.ts';

interface InspectOptions extends UrlOptions {
  agent?: string[];
  reading?: ReadingName;
  asCrawler?: boolean;
  json?: boolean;
  csv?: boolean;
}

const resultsOf = (input: ReportInput): PageResult[] =>
  input.crawlers.map((crawler) => ({
    url: input.url,
    token: crawler.token,
    diagnosis: diagnose(input, crawler),
  }));

const csv: Format = {
  head: csvLines([DIAGNOSIS_COLUMNS]),
  entry: (input) => csvLines(resultsOf(input).map(diagnosisRow)),
  foot: '',
};

const text = (paint: Paint): Format => ({
  head: '',
  entry(input) {
    const lines = resultsOf(input).flatMap(({ token, diagnosis }) => [
      `  ${paintStatus(diagnosis.status, paint)}  ${token}`,
      ...diagnosisAsLines(diagnosis, paint).map((line) => `    ${line}`),
    ]);
    const products = input.evidence?.firewall ? productsAsLines(reportOnAi(input).products, paint) : [];
    return `${[paint(input.url, 'bold'), ...lines, ...products.map((line) => `  ${line}`.trimEnd())].join('\n')}\n`;
  },
  foot: '',
});

async function inspect(given: string[], options: InspectOptions, environment: Environment): Promise<number> {
  if (given.length === 0 && !options.urls) throw new Error('Name at least one URL, or a list with --urls.');
  const crawlers = await crawlersNamed(options.agent ?? ['Googlebot'], environment);
  const { urls, finish } = await loadUrls(options, null, environment, given);
  const status = createStatus(environment);
  const format = options.json ? jsonFormat : options.csv ? csv : text(painter(environment));
  let hasWaited = false;
  const pages = inspectPages(urls, {
    network: environment.network,
    onWait(message) {
      // A log file needs this once, and a terminal each time.
      if (environment.stderr.isTerminal) status.progress(`${message}…`);
      else if (!hasWaited) status.say(`${message}. Further waits are not shown.`);
      hasWaited = true;
    },
    crawlers,
    reading: options.reading ?? null,
    userAgent: options.userAgent ?? ownUserAgent(environment),
    testsFirewall: options.asCrawler,
    disguises: options.asCrawler ? crawlers.flatMap((crawler) => disguiseOf(crawler)) : [],
  });
  const results: PageResult[] = [];
  status.progress('Inspecting…');
  for await (const input of pages) {
    const done = results.length / crawlers.length;
    status.clear();
    await environment.stdout.write((done === 0 ? format.head : '') + format.entry(input, done));
    results.push(...resultsOf(input));
    status.progress(`Inspected ${done + 1} of ${urls.length}…`);
  }
  status.clear();
  if (results.length > 0) {
    await environment.stdout.write(format.foot);
    await status.say(`${tallyStatuses(results)}. This reads the served HTML, and runs no script.`);
  }
  await finish();
  return results.some(
    ({ diagnosis }) => diagnosis.status === 'excluded' || diagnosis.status === 'unconfirmed',
  )
    ? EXIT.failed
    : EXIT.passed;
}

export const inspectCommand: Subcommand<InspectOptions> = {
  name: 'inspect',
  summary: 'why is a page not indexed?',
  description:
    'say whether each page can be indexed, and why not; it reads the served HTML and runs no script',
  define: (command) =>
    addShared(command, 'agent', 'reading', 'urls', 'column', 'base', 'userAgent', 'header', 'json', 'csv')
      .argument('[url...]', 'pages to inspect, or - to read them from standard input')
      .option(
        '--as-crawler',
        'find a firewall: also ask as each crawler, and for each site’s first page as each AI product',
      ),
  exits: 'Exits 1 if a page is excluded or unconfirmed, 2 on misuse, and otherwise 0.',
  run: inspect,
};
