// A redirect map, judged: does each old URL arrive at its new page, and can that be indexed?

import type { DiagnosisTone } from '../../answers/diagnosis/summary.ts';
import type { Diagnosis } from '../../answers/diagnosis/types.ts';
import { mainCause, reasonOf } from '../../answers/site/page.ts';
import type { Lead, PageGroup, Section } from '../../answers/site/sections.ts';
import { rankedBy } from '../../answers/site/sections.ts';
import { groupBy } from '../../base/text/group-by.ts';
import { amountOf, count, formatNumber, shareOf } from '../../base/text/phrases.ts';
import { sameUrl } from '../../base/url/identity.ts';
import type { Redirect } from '../../net/fetch/resource.ts';
import type { Weight } from '../inputs/weight.ts';
import { isAsPlanned, wayFrom } from './follow.ts';

/** The worst first. */
const OUTCOMES = {
  no_redirect: {
    tone: 'bad',
    title: 'They do not redirect',
    text: 'The new pages do not take over their place, and lose their links.',
    fix: 'Redirect each to its planned URL with a 301.',
  },
  disallowed: {
    tone: 'bad',
    title: 'robots.txt keeps crawlers from the old URL',
    text: 'A crawler may not ask for it, and so never learns of a redirect. This check did not ask either.',
    fix: 'Allow the old URLs in robots.txt, and check again.',
  },
  dead_end: {
    tone: 'bad',
    title: 'Their redirects have no end',
    text: 'They run in a loop, go on for too long, or name no target.',
    fix: 'Redirect each straight to its planned URL.',
  },
  wrong_page: {
    tone: 'bad',
    title: 'They lead to another page than planned',
    text: 'Search engines may take a redirect to an unrelated page for an error.',
    fix: 'Correct the rule, or the map. An earlier, wider rule may catch them first.',
  },
  not_indexable: {
    tone: 'bad',
    title: 'They arrive, but the new page cannot or may not be indexed',
    text: 'The old URL gives up its place, and the new one may not take it.',
    fix: 'Remove the cause from the new page.',
  },
  not_permanent: {
    tone: 'bad',
    title: 'They arrive, but not by a permanent redirect',
    text: 'Search engines may keep the old URL.',
    fix: 'Answer 301 or 308.',
  },
  several_hops: {
    tone: 'warn',
    title: 'They arrive, but in several hops',
    text: 'Each hop slows visitors and crawlers, and is one more rule that must stay.',
    fix: 'Redirect each straight to its planned URL.',
  },
  unchecked: {
    tone: 'plain',
    title: 'They could not be checked',
    text: 'The old URL or its new page gave no answer that can be judged.',
    fix: 'Check again later.',
  },
  arrives: {
    tone: 'good',
    title: 'They arrive in one permanent hop',
    text: 'Their new pages can be indexed.',
    fix: '',
  },
} satisfies Record<string, Pick<PageGroup, 'tone' | 'title' | 'text' | 'fix'>>;

const DEAD_ENDS = ['redirect_loop', 'redirect_chain', 'redirect_without_target'];

export type MoveOutcome = keyof typeof OUTCOMES;

export interface MovedUrl {
  url: string;
  planned: string;
  outcome: MoveOutcome;
  hops: number;
  detail: string;
}

/** `diagnosis` is the old URL's own. */
export function movedUrl(
  url: string,
  planned: string,
  diagnosis: Diagnosis,
  redirects: readonly Redirect[],
): MovedUrl {
  const { end, redirects: steps, isTemporary } = wayFrom(url, diagnosis, redirects);
  const landing = steps.length > 0 ? end.url : (redirects.at(-1)?.location ?? url);
  const hops = redirects.length + steps.filter(({ code }) => code !== 'redirect').length;
  const way = [
    ...redirects.map(({ status, location }) => `${status} → ${location}`),
    ...steps.flatMap(({ code, evidence }) => (code === 'redirect' ? [] : evidence)),
  ].join(', ');
  const as = (outcome: MoveOutcome, detail = way): MovedUrl => ({ url, planned, outcome, hops, detail });
  const [canonical] = mainCause(end)?.id === 'canonical_elsewhere' ? (mainCause(end)?.evidence ?? []) : [];
  const why = `${way ? `${way}. ` : ''}${reasonOf(end)}${canonical ? `: ${canonical}` : ''}`;

  const [first] = diagnosis.causes;
  if (first?.code === 'disallowed' && !sameUrl(url, planned)) return as('disallowed', first.evidence.join());
  if (first && DEAD_ENDS.includes(first.code))
    return as('dead_end', `${first.title}: ${first.evidence.join(', ')}`);
  if (!isAsPlanned(landing, planned)) {
    if (hops > 0) return as('wrong_page', `${way}. Planned: ${planned}`);
    if (end.status === 'unconfirmed') return as('unchecked', why);
    return as(
      'no_redirect',
      `${end.status === 'indexable' ? 'It still answers with a page' : reasonOf(end)}. Planned: ${planned}`,
    );
  }
  const isUnread = !sameUrl(end.url, landing) && end.causes.every(({ id }) => id !== 'redirect_blocked');
  if (!isUnread && (end.status === 'excluded' || end.status === 'at_risk')) return as('not_indexable', why);
  if (isTemporary) return as('not_permanent');
  if (isUnread || end.status === 'unconfirmed')
    return as('unchecked', isUnread ? `${way}. The new page gave no answer` : why);
  return as(hops > 1 ? 'several_hops' : 'arrives');
}

export const isFailedMove = ({ outcome }: MovedUrl): boolean => OUTCOMES[outcome].tone === 'bad';

export interface Move {
  lead: Lead & { title: string };
  sections: Section[];
}

function arriving(arrived: number, all: number): string {
  if (all === 1) return `The one old URL ${arrived === 1 ? 'arrives' : 'is not seen to arrive'}`;
  return `${arrived === all ? 'All' : `${formatNumber(arrived)} of`} ${count(all, 'old URL')} ${arrived === 1 ? 'arrives' : 'arrive'}`;
}

/** `waiting` is how many of the map's URLs have not been asked for. */
export function judgeMove(moved: readonly MovedUrl[], weight: Weight | null, waiting = 0): Move {
  const byOutcome = groupBy(moved, ({ outcome }) => outcome);
  const worthOf = (some: readonly MovedUrl[] = []): number =>
    some.reduce((sum, { url }) => sum + (weight?.of(url) ?? 0), 0);
  const groups = (tones: DiagnosisTone[]): PageGroup[] =>
    [...byOutcome]
      .filter(([outcome]) => tones.includes(OUTCOMES[outcome].tone))
      .sort(([, a], [, b]) => worthOf(b) - worthOf(a) || b.length - a.length)
      .map(([key, some]) => ({
        key,
        ...OUTCOMES[key],
        ...rankedBy(
          weight,
          some.map(({ url, detail }) => ({ url, detail })),
        ),
      }));
  const [bad, warn, unchecked] = [groups(['bad']), groups(['warn']), groups(['plain'])];
  const [arrived, all] = [byOutcome.get('arrives') ?? [], moved.length + waiting];
  const remarks = [
    weight &&
      worthOf(moved) > 0 &&
      `That is ${amountOf(worthOf(arrived), weight.name)}, ${shareOf(worthOf(arrived), worthOf(moved))} of ${waiting > 0 ? 'those checked' : 'the map’s'}.`,
    arrived.length > 0 && `${arrived.length > 1 ? 'Their new pages' : 'Its new page'} can be indexed.`,
    waiting > 0 && `${count(waiting, 'URL was', 'URLs were')} not checked.`,
  ];
  const sections: Section[] = [
    ['What to fix in the move', [...bad, ...warn]],
    ['Could not be checked', unchecked],
  ];
  return {
    lead: {
      title: 'Do the old URLs arrive at their new pages?',
      tone:
        bad.length > 0 ? 'bad' : unchecked.length + waiting > 0 ? 'plain' : warn.length > 0 ? 'warn' : 'good',
      headline: `${arriving(arrived.length, all)} at the right page in one permanent hop.`,
      remark: remarks.filter(Boolean).join(' '),
    },
    sections: sections.filter(([, some]) => some.length > 0),
  };
}
