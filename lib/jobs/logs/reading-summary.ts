import { count, formatNumber, formatSize } from '../../base/text/phrases.ts';
import { type LogAnswer, tableOf } from './answer-parts.ts';
import type { LogReport } from './report.ts';

const dayOf = (time: number): string => new Date(time).toISOString().slice(0, 10);

/** How the lines add up, and what kept any from being read. */
export function describeLines(report: LogReport): string {
  const { lines, botLines, visitors, withoutUserAgent, otherHosts, unread, from, to } = report;
  const parts: [number, string][] = [
    [botLines, 'from bots'],
    [visitors, 'from visitors, dropped'],
    [otherHosts, 'for other hosts'],
    [withoutUserAgent, 'without a User-Agent'],
    [unread, 'unread'],
  ];
  const told = parts
    .filter(([amount]) => amount > 0)
    .map(([amount, what]) => `${formatNumber(amount)} ${what}`);
  const days = from !== null && to !== null ? `, ${[...new Set([dayOf(from), dayOf(to)])].join(' to ')}` : '';
  return `${count(lines, 'line')}${days}${told.length > 0 ? `: ${told.join('; ')}` : ''}.`;
}

export function whyNoAnswer({ lines, unread }: LogReport): string {
  if (lines === 0) return 'The log has no lines.';
  return lines === unread
    ? 'No line is in a format that we know.'
    : 'This log has no User-Agent, so it cannot tell which crawlers came. Have the server log in the combined format.';
}

/** It stands before the answers. Null if there is nothing to doubt. */
export const describeDoubts = ({ doubts }: LogReport): string | null =>
  doubts.length > 0
    ? `Do not rely on these answers yet: ${doubts.map(({ text }) => text).join('; ')}.`
    : null;

/** So that the user can see whether the log was understood. */
export const sampleTable = ({ sampleRows }: LogReport): LogAnswer['table'] =>
  tableOf(
    ['Time (UTC)', 'Bot', 'URL', 'Status', 'Size'],
    sampleRows.map(({ time, bot, host, path, status, bytes }) => [
      time === null ? 'unknown' : new Date(time).toISOString().slice(0, 19).replace('T', ' '),
      bot,
      path[0] === '/' ? host + path : path,
      status || 'unknown',
      bytes === null ? 'unknown' : formatSize(bytes),
    ]),
  );
