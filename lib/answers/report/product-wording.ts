import { count, listOf } from '../../base/text/phrases.ts';
import { MAIN_PRODUCTS } from '../../engine/crawlers/products.ts';
import { AI_USES, type AiUse } from '../../engine/crawlers/purposes.ts';
import type { FirewallResult } from '../diagnosis/types.ts';
import { IMPOSTOR_HINT } from '../diagnosis/wording/explanations.ts';
import { type ProductAnswer, type ProductReport, USE_FIELDS } from './ai-products.ts';

/** The three phrases of every screen. */
export const USE_LABELS: Record<AiUse, string> = {
  'ai-training': 'Train on it',
  'ai-search': 'Show it in answers',
  'user-fetch': 'Open it for a user',
};

/** For a whole site, `parts` is a closed site with exceptions. */
export type SiteAnswer = ProductAnswer | 'parts';

export type ProductRow = { name: string } & Record<(typeof USE_FIELDS)[AiUse], SiteAnswer>;

const LABELS = { allowed: 'Allowed', blocked: 'Blocked', parts: 'Parts only', unconfirmed: 'Unconfirmed' };

export const answerLabel = (answer: SiteAnswer): string => (answer ? LABELS[answer] : 'No control');

export const isMainProduct = ({ name }: { name: string }): boolean =>
  MAIN_PRODUCTS.some((each) => each.name === name);

export const namesThatAre = (answer: SiteAnswer, use: AiUse, products: readonly ProductRow[]): string[] =>
  products.filter((product) => product[USE_FIELDS[use]] === answer).map(({ name }) => name);

/** In a few words, over every product that has a control. */
export function useInBrief(use: AiUse, products: readonly ProductRow[]): string {
  const [allowed = [], blocked = [], parts = [], unknown = []] = (
    ['allowed', 'blocked', 'parts', 'unconfirmed'] as const
  ).map((answer) => namesThatAre(answer, use, products));
  const total = allowed.length + blocked.length + parts.length + unknown.length;
  if (unknown.length === total) return 'Unconfirmed';
  if (allowed.length === total) return 'All may';
  if (blocked.length === total) return 'None may';
  if (allowed.length + unknown.length === 0) return 'Parts only';
  if (allowed.length === 1 && blocked.length === total - 1) return `Only ${allowed[0]}`;
  if (blocked.length === 1 && parts.length === 0) return `Not ${blocked[0]}`;
  return `${allowed.length} of ${total} may`;
}

/** The same, by the main products' names where they differ. */
export function mainProductsInBrief(use: AiUse, all: readonly ProductRow[]): string {
  const [allowed = [], blocked = [], parts = []] = (['allowed', 'blocked', 'parts'] as const).map((answer) =>
    namesThatAre(answer, use, all.filter(isMainProduct)),
  );
  if (allowed.length === 0 || blocked.length + parts.length === 0) return useInBrief(use, all);
  if (parts.length > 0)
    return `${listOf(parts)}: parts only${blocked.length > 0 ? `; not ${listOf(blocked)}` : ''}`;
  return blocked.length <= allowed.length
    ? `Not ${blocked.join(', ')}`
    : `Of the main ones, only ${listOf(allowed)}`;
}

const VERBS: Record<AiUse, (subject: string) => string> = {
  'ai-training': (subject) => `train on ${subject}`,
  'ai-search': (subject) => `show ${subject} in answers`,
  'user-fetch': (subject) => `open ${subject} for a user`,
};

/** The main products' answer, about the first use that any of them is refused. */
export function summariseProducts(all: readonly ProductRow[], subject: string): string {
  const products = all.filter(isMainProduct);
  const who = (answer: SiteAnswer, use: AiUse): string => listOf(namesThatAre(answer, use, products), 6);
  const use = AI_USES.find((each) => who('blocked', each) || who('parts', each));
  if (!use) {
    const unknown = [...new Set(AI_USES.flatMap((each) => namesThatAre('unconfirmed', each, products)))];
    const known = products.map(({ name }) => name).filter((name) => !unknown.includes(name));
    if (known.length === 0) return `Not confirmed: what AI may do with ${subject}.`;
    return unknown.length === 0
      ? `All ${known.length} main AI products may use ${subject}.`
      : `${listOf(known, 6)} may use ${subject}. For ${listOf(unknown)} that is not confirmed.`;
  }
  const [blocked, parts, allowed] = [who('blocked', use), who('parts', use), who('allowed', use)];
  return [
    blocked && `${blocked} may not ${VERBS[use](subject)}.`,
    parts && `${parts} may ${VERBS[use](`only parts of ${blocked ? 'it' : subject}`)}.`,
    allowed && `${allowed} may${parts ? ` ${VERBS[use]('all of it')}` : ''}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

const RESULTS: Record<FirewallResult['result'], string> = {
  let_in: 'Let in',
  other_page: 'Another page',
  refused: 'Refused',
  challenged: 'Challenged',
  no_page: 'No page',
  failed: 'No answer',
};

export const isTurnedAway = ({ result }: FirewallResult): boolean =>
  result === 'refused' || result === 'challenged' || result === 'other_page';

/** The one that a table's cell shows. */
export const worstResult = (results: readonly FirewallResult[]): FirewallResult | undefined =>
  results.find(isTurnedAway) ?? results.find(({ hasText }) => !hasText) ?? results[0];

export const resultInBrief = ({ result, hasText }: FirewallResult): string =>
  hasText === false ? 'Let in, no text' : RESULTS[result];

export function describeResult({ result, vendor, status, hasText }: FirewallResult): string {
  if (result === 'let_in')
    return `let in, ${hasText ? 'and the text is there without scripts' : 'but the text needs a script'}`;
  if (result === 'no_page') return `not given the page${status ? ` (${status})` : ''}, like any other client`;
  if (result === 'other_page') return `given another page than a browser gets (${status})`;
  if (result === 'failed') return 'not answered';
  return `${result}${vendor ? ` by ${vendor}` : ''}${status ? ` (${status})` : ', with no answer'}`;
}

export const firewallResultsOf = ({ evidence }: ProductReport): FirewallResult[] => [
  ...new Set(Object.values(evidence).flatMap(({ firewall }) => firewall)),
];

const whoGot = (holds: (result: FirewallResult) => boolean, products: readonly ProductReport[]): string =>
  listOf(products.filter((each) => firewallResultsOf(each).some(holds)).map(({ name }) => name));

/** What the rules allow for one page, and what the firewall test says against it. */
export function summariseForPage(products: readonly ProductReport[]): string {
  const refused = whoGot(isTurnedAway, products);
  const but = refused && ` But the site may turn away ${refused}.`;
  return summariseProducts(products, 'this page') + but;
}

/** Null before the test. */
export function summariseFirewall(products: readonly ProductReport[]): string | null {
  const results = [...new Set(products.flatMap(firewallResultsOf))];
  if (results.length === 0) return null;

  const vendors = [...new Set(results.filter(isTurnedAway).map(({ vendor }) => vendor ?? 'The server'))];
  const letIn = results.filter(({ result }) => result === 'let_in').length;
  const withoutText = whoGot(({ hasText }) => hasText === false, products);
  return [
    vendors.length > 0
      ? `${listOf(vendors)} turned away our imitation of ${whoGot(isTurnedAway, products)}. ${IMPOSTOR_HINT}`
      : `${letIn} of the ${count(results.length, 'crawler')} that we imitated got the page.`,
    withoutText && `For ${withoutText}, the text is missing unless a script runs.`,
  ]
    .filter(Boolean)
    .join(' ');
}
