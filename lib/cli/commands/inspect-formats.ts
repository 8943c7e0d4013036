import type { Diagnosis } from '../../answers/diagnosis/types.ts';
import { reportOnAi } from '../../answers/report/ai-report.ts';
import type { ReportInput } from '../../answers/report/input.ts';
import { buildReport } from '../../answers/report/report.ts';
import {
  describeWithoutScripts,
  needsScripts,
  productsWithoutScripts,
  wordCountsOf,
} from '../../answers/report/without-scripts.ts';
import { DIAGNOSIS_COLUMNS, diagnosisCells } from '../../answers/site/columns.ts';
import type { PageResult } from '../../answers/site/page.ts';
import { csvLines } from '../../base/text/csv.ts';
import { amountOf } from '../../base/text/phrases.ts';
import type { GoogleState } from '../../jobs/check/google.ts';
import { describeBesideGoogle, googleState, pageNow } from '../../jobs/check/google.ts';
import type { MovedUrl } from '../../jobs/check/move.ts';
import type { Weight } from '../../jobs/inputs/weight.ts';
import { judge } from '../../net/snapshot/verdict.ts';
import type { Paint } from '../terminal.ts';
import { diagnosisAsLines, paintStatus, toJson } from '../terminal.ts';
import { jsonFormat } from './check-formats.ts';
import { productsAsLines } from './products-text.ts';

/** What the user's list says of its URLs. */
export interface ListFacts {
  weight: Weight | null;
  /** Search Console's. */
  reasons: ReadonlyMap<string, string>;
  isMove: boolean;
}

/** One URL's check. */
export interface Inspected {
  input: ReportInput;
  /** For each crawler. */
  results: PageResult[];
  /** With a redirect map. */
  moved?: MovedUrl;
}

/** A format prints each page as soon as it is judged. */
export interface PageFormat {
  head: string;
  entry(page: Inspected, isFirst: boolean): string;
  foot: string;
}

const stateOf = (reason: string, { url, evidence }: ReportInput, diagnosis: Diagnosis): GoogleState =>
  googleState(reason, pageNow(url, diagnosis, evidence?.served));

export const asJson = ({ weight, reasons }: ListFacts): PageFormat => ({
  ...jsonFormat,
  entry({ input, results, moved }, isFirst) {
    const [report, reason, served] = [buildReport(input), reasons.get(input.url), input.evidence?.served];
    const crawlers = report.crawlers.map((each) => ({
      ...each,
      diagnosis: results.find(({ token }) => token === each.token)?.diagnosis ?? each.diagnosis,
    }));
    const { diagnosis } = crawlers[0] as PageResult & (typeof crawlers)[number];
    const words = served && wordCountsOf(served);
    return `${isFirst ? '' : ','}\n${toJson({
      ...report,
      crawlers,
      diagnosis,
      rendered: Boolean(served?.rendering),
      ...(words && { words }),
      ...(weight && { weight: { name: weight.name, value: weight.of(input.url) } }),
      ...(reason && { google: { reason, state: stateOf(reason, input, diagnosis) } }),
      ...(moved && { move: { planned: moved.planned, outcome: moved.outcome, hops: moved.hops } }),
    })}`;
  },
});

export const asCsv = ({ weight, reasons, isMove }: ListFacts): PageFormat => ({
  head: csvLines([
    [
      ...DIAGNOSIS_COLUMNS,
      ...(weight ? [weight.name] : []),
      ...(reasons.size > 0 ? ['google_reason', 'google_state'] : []),
      ...(isMove ? ['planned', 'move'] : []),
    ],
  ]),
  entry({ input, results, moved }) {
    const reason = reasons.get(input.url) ?? null;
    return csvLines(
      results.map((result, index) => [
        ...diagnosisCells(result),
        // Once for each URL, so that the column adds up.
        ...(weight ? [index === 0 ? weight.of(input.url) : null] : []),
        ...(reasons.size > 0 ? [reason, reason && stateOf(reason, input, result.diagnosis)] : []),
        ...(moved ? [moved.planned, moved.outcome] : []),
      ]),
    );
  },
  foot: '',
});

export const asText = ({ weight, reasons }: ListFacts, paint: Paint): PageFormat => ({
  head: '',
  entry({ input, results }) {
    const { url, snapshot, evidence } = input;
    const reason = reasons.get(url);
    const lines = results.flatMap(({ token, diagnosis }) => [
      `  ${paintStatus(diagnosis.status, paint)}  ${token}`,
      ...(reason
        ? [`    ${paint(describeBesideGoogle(reason, pageNow(url, diagnosis, evidence?.served)))}`]
        : []),
      ...diagnosisAsLines(diagnosis, paint).map((line) => `    ${line}`),
    ]);
    const words = evidence?.served && wordCountsOf(evidence.served);
    const readers =
      words && needsScripts(words)
        ? productsWithoutScripts((crawler) => judge(snapshot, url, crawler).outcome === 'allowed')
        : [];
    const more = [
      ...(words && readers.length > 0
        ? [`${describeWithoutScripts(readers, words)} They run no script.`]
        : []),
      ...(evidence?.firewall ? productsAsLines(reportOnAi(input).products, paint) : []),
    ];
    const title =
      paint(url, 'bold') + (weight ? `  ${paint(amountOf(weight.of(url), weight.name), 'dim')}` : '');
    return `${[title, ...lines, ...more.map((line) => `  ${line}`.trimEnd())].join('\n')}\n`;
  },
  foot: '',
});

/** For a report that is written at the end. */
export const SILENT: PageFormat = { head: '', entry: () => '', foot: '' };
