import { count, listOf } from '../../base/text/phrases.ts';
import { DAY } from '../../net/snapshot/freshness.ts';
import { describeSize, ignoresFile, type LogAnswer, nameOf, notesOn, sum, tableOf } from './answer-parts.ts';
import type { LogReport } from './report.ts';

export function draftEffect({
  crawlers,
  from,
  to,
  areUrlsExact,
  isJudged,
  draftNotice,
}: LogReport): LogAnswer[] {
  if (!isJudged || !crawlers.some(({ draft }) => draft)) return [];
  const affected = crawlers
    .flatMap(({ draft, ...rest }) =>
      draft && draft.requests + draft.opened > 0 ? [{ ...rest, ...draft }] : [],
    )
    .sort((a, b) => b.requests - a.requests);
  const blocked = affected.filter(({ requests }) => requests > 0);
  const [cost, ...moreCosts] = blocked.filter(({ purpose }) => purpose === 'search');
  const saves = blocked.filter(
    ({ purpose, token }) => purpose && purpose !== 'search' && !ignoresFile(token),
  );
  // Less than a day says too little about a month.
  const scale = from !== null && to !== null && to - from >= DAY ? (30 * DAY) / (to - from) : null;
  const saved = (field: 'requests' | 'bytes'): number =>
    Math.round(sum(saves, (each) => each[field] ?? 0) * (scale ?? 1));
  const opened = sum(affected, (each) => each.opened);
  const opens = opened > 0 ? `. It allows ${count(opened, 'request')} that the file disallows` : '';
  const parts = [
    saves.length > 0 &&
      `saves ${count(saved('requests'), 'request')}${saves.some(({ bytes }) => bytes !== null) ? ` and ${describeSize(saves, saved('bytes'))}` : ''} ${scale ? 'a month' : 'of this log'} from ${listOf(saves.map(nameOf), 3)}`,
    cost &&
      `costs ${cost.token} ${areUrlsExact ? '' : 'at least '}${count(cost.urls, 'URL')} that it visits${moreCosts.length > 0 ? ` (${count(moreCosts.length, 'more search crawler loses', 'more search crawlers lose')} some too)` : ''}`,
  ].filter(Boolean);
  return [
    {
      question: 'What would my draft change?',
      tone: cost ? 'warn' : 'plain',
      answer:
        (parts.length > 0
          ? `This ${parts.join(', and ')}`
          : blocked.length > 0
            ? 'It blocks only bots that may not obey it'
            : 'It blocks no request in this log') + opens,
      notes: [
        ...notesOn(draftNotice),
        ...(saves.length > 0
          ? [
              `That is ${scale ? 'at this log’s rate, and ' : ''}if they obey. Bots that we do not know, or that may ignore robots.txt, are not counted as saved.`,
            ]
          : []),
      ],
      table: tableOf(
        ['Crawler', 'Requests blocked', 'Bytes', 'URLs', 'Requests opened'],
        affected.map((each) => [
          nameOf(each),
          each.requests,
          describeSize([each], each.bytes ?? 0),
          each.urls,
          each.opened,
        ]),
      ),
    },
  ];
}
