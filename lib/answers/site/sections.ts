import { groupBy } from '../../base/text/group-by.ts';
import { amountOf, count, listOf } from '../../base/text/phrases.ts';
import type { DiagnosisTone } from '../diagnosis/summary.ts';
import { isAtLeast } from '../findings/finding.ts';
import type { Intent } from './evidence.ts';
import type { SiteFinding } from './finding.ts';
import type { Judgement } from './judge.ts';
import type { PageRow } from './page.ts';
import { mainCause, reasonOf } from './page.ts';
import type { SiteSummary } from './summary.ts';
import { questionsIn, thingsToFix } from './summary.ts';

/** A finding or another group of pages, as the screen, the report and the command show it. */
export interface PageGroup {
  key: string;
  tone: DiagnosisTone;
  title: string;
  /** Its cost, and whether it is new. */
  aside: string;
  text: string;
  fix: string;
  pages: { url: string; detail: string }[];
  finding?: SiteFinding;
}

export type Section = [heading: string, problems: PageGroup[]];

function asGroup(finding: SiteFinding, weightName: string | undefined): PageGroup {
  const { id, cause, pattern, severity, title, effect, fix, urls, details, weight, isNew, lines } = finding;
  return {
    key: [id, cause, pattern ?? title].join(' '),
    tone: isAtLeast(severity, 'high') ? 'bad' : severity === 'medium' ? 'warn' : 'plain',
    title,
    aside: [
      isNew && 'new',
      weight && weightName && amountOf(weight, weightName),
      lines.length > 0 && `robots.txt, line ${listOf(lines)}`,
    ]
      .filter(Boolean)
      .join(', '),
    text: effect,
    fix,
    pages: urls.map((url, at) => ({ url, detail: details[at] ?? '' })),
    finding,
  };
}

function unconfirmed(rows: readonly PageRow[]): PageGroup[] {
  const unseen = rows.filter(({ role, diagnosis }) => role === 'page' && diagnosis.status === 'unconfirmed');
  const keyOf = ({ diagnosis }: PageRow): string =>
    mainCause(diagnosis)?.title ?? diagnosis.unchecked[0]?.code ?? '';
  return [...groupBy(unseen, keyOf)].map(([key, group]) => {
    const [{ diagnosis }] = group;
    const { text = 'Something that could hide a cause was not seen.', fix = 'Check again later.' } =
      mainCause(diagnosis) ?? {};
    return {
      key,
      tone: 'plain',
      title: reasonOf(diagnosis),
      aside: count(group.length, 'page'),
      text,
      fix,
      pages: group.map(({ url }) => ({ url, detail: '' })),
    };
  });
}

/** What follows the summary, in order. Empty sections are left out. */
export function sectionsOf(
  { rows, findings, since }: Judgement,
  weightName?: string,
  more: Section[] = [],
): Section[] {
  const shown = (some: SiteFinding[]): PageGroup[] => some.map((finding) => asGroup(finding, weightName));
  const fixed: PageGroup[] = (since?.fixed.length ? [since.fixed] : []).map((urls) => ({
    key: 'fixed',
    tone: 'good',
    title: `${count(urls.length, 'page is', 'pages are')} fixed`,
    aside: '',
    text: 'The last check found a problem with each, and this one does not.',
    fix: '',
    pages: urls.map((url) => ({ url, detail: '' })),
  }));
  const sections: Section[] = [
    ...more,
    ['What to fix', shown(thingsToFix(findings))],
    ['Questions', shown(questionsIn(findings))],
    ['Could not be checked', unconfirmed(rows)],
    ['Since the last check', fixed],
    [
      'Good to know',
      shown(
        findings.filter(({ severity, pattern, question }) => severity === 'info' && pattern && !question),
      ),
    ],
  ];
  return sections.filter(([, problems]) => problems.length > 0);
}

export const DRAFT_NOTICE = 'These pages were judged by a draft robots.txt, and not by the live one.';

/** Pages in the order of their worth, and what they come to. */
export function rankedBy(
  weight: Intent['weight'],
  pages: PageGroup['pages'],
): Pick<PageGroup, 'pages' | 'aside'> {
  const aside = count(pages.length, 'URL');
  if (!weight) return { pages, aside };
  const worth = pages.reduce((sum, { url }) => sum + weight.of(url), 0);
  return {
    aside: `${aside}, ${amountOf(worth, weight.name)}`,
    pages: pages
      .toSorted((a, b) => weight.of(b.url) - weight.of(a.url))
      .map(({ url, detail }) => ({ url, detail: `${amountOf(weight.of(url), weight.name)}. ${detail}` })),
  };
}

/** What a screen or a report opens on. */
export interface Lead {
  tone: DiagnosisTone;
  headline: string;
  remark: string;
}

export const leadOf = ({ tone, headline, remark }: SiteSummary): Lead => ({
  tone: tone === 'unknown' ? 'plain' : tone,
  headline,
  remark,
});
