import type { Diagnosis } from '../../answers/diagnosis/types.ts';
import { evidenceOfList } from '../../answers/site/evidence.ts';
import type { Judgement } from '../../answers/site/judge.ts';
import { judgePages } from '../../answers/site/judge.ts';
import type { PageResult } from '../../answers/site/page.ts';
import { listedPage, worstOf } from '../../answers/site/page.ts';
import { describeRendering } from '../../answers/site/rendered.ts';
import { pagesAsHtml } from '../../answers/site/report.ts';
import type { PageGroup, Section } from '../../answers/site/sections.ts';
import { leadOf, sectionsOf } from '../../answers/site/sections.ts';
import { countStatuses, describeCounts } from '../../answers/site/summary.ts';
import type { PageNow } from '../../jobs/check/google.ts';
import { judgeBesideGoogle, pageNow } from '../../jobs/check/google.ts';
import type { Move, MovedUrl } from '../../jobs/check/move.ts';
import { isFailedMove, judgeMove } from '../../jobs/check/move.ts';
import type { Paint } from '../terminal.ts';
import type { Inspected, ListFacts } from './inspect-formats.ts';
import { sectionLines, TONE_COLOURS } from './pages-text.ts';

/** Keeps the little that the end of a long list needs of each page. */
export interface InspectSummary {
  add(page: Inspected): void;
  hasFailures(): boolean;
  html(site: string | null, notices: string[], now: number): string;
  /** The report about a move, or about Search Console's list. */
  text(paint: Paint): string;
  /** For standard error. They do not repeat a report that was printed. */
  lines(hasReport: boolean): string[];
  hasUnrenderedShells(): boolean;
}

export const fails = ({ diagnosis: { status } }: PageResult): boolean =>
  status === 'excluded' || status === 'unconfirmed';

const brief = ({ status, causes, unchecked, target }: Diagnosis): Diagnosis => ({
  status,
  causes: causes.filter(({ id }) => id !== 'not_in_sitemap'),
  unchecked: unchecked.filter(({ step }) => step),
  target,
});

/** `total` is how many URLs there are to check, of which Ctrl-C may leave some. */
export function inspectSummary({ weight, reasons, isMove }: ListFacts, total: number): InspectSummary {
  const [all, worst, moves] = [[] as PageResult[], [] as (PageResult & PageNow)[], [] as MovedUrl[]];
  let [rendered, shells] = [0, 0];
  function judged(): { judgement: Judgement; google: PageGroup[]; move: Move | null; sections: Section[] } {
    const listed = worst.filter(({ url }) => reasons.has(url));
    const { groups: google, retired } = judgeBesideGoogle(listed, reasons, weight);
    const waiting = total - worst.length;
    const evidence = { ...evidenceOfList(worst.map(listedPage)), waiting, isWhole: waiting === 0 };
    const judgement = judgePages(evidence, { weight, retired });
    const move = isMove ? judgeMove(moves, weight, waiting) : null;
    const sections =
      move?.sections ?? sectionsOf(judgement, weight?.name, [['Beside Search Console', google]]);
    return { judgement, google, move, sections };
  }

  return {
    add({ input: { evidence }, results, moved }) {
      const kept = results.map((result) => ({ ...result, diagnosis: brief(result.diagnosis) }));
      all.push(...kept);
      const result = worstOf(kept);
      worst.push({ ...result, ...pageNow(result.url, result.diagnosis, evidence?.served) });
      if (moved) moves.push(moved);
      if (evidence?.served?.rendering) rendered++;
      else if (evidence?.served?.isShell) shells++;
    },
    hasFailures: () => all.some(fails) || moves.some(isFailedMove),
    hasUnrenderedShells: () => shells > 0,
    html(site, notices, now) {
      const { judgement, move, sections } = judged();
      return pagesAsHtml({
        site,
        judgement,
        sections,
        notices: [...notices, describeRendering(rendered)],
        lead: move?.lead,
        now,
      });
    },
    text(paint) {
      const { judgement, move, sections } = judged();
      const lead = move?.lead ?? leadOf(judgement.summary);
      return `${[paint(lead.headline, TONE_COLOURS[lead.tone]), ...(lead.remark ? [`  ${paint(lead.remark)}`] : []), ...sectionLines(sections, paint)].join('\n')}\n`;
    },
    lines(hasReport) {
      if (hasReport) return [describeRendering(rendered)];
      const { judgement, google } = judged();
      const states = google.map(({ title, aside }) => `${title.toLowerCase()}, ${aside}`).join('; ');
      return [
        [
          `${describeCounts(countStatuses(all))}.`,
          !isMove && judgement.summary.remark,
          describeRendering(rendered),
        ]
          .filter(Boolean)
          .join(' '),
        ...(states ? [`Beside Search Console: ${states}.`] : []),
      ];
    },
  };
}
