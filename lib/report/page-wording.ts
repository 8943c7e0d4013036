import type { Canonical } from '../signals/links.ts';
import { type PageRule, parseRuleDate } from '../signals/page-rules.ts';
import type { CrawlerReport } from './crawler-report.ts';
import type { PageReport } from './page-report.ts';

export interface Indexability {
  answer: 'yes' | 'no' | 'unconfirmed';
  title: string;
  text: string;
}

export const pageRuleText = ({ name, value }: PageRule): string =>
  value === null ? name : `${name}: ${value}`;

/** Whether a crawler may list the page, from robots.txt, the page's status and its own rules. */
export function indexabilityOf({ token, outcome, indexing }: CrawlerReport, page: PageReport): Indexability {
  const rule = indexing?.decidedBy;
  if (outcome === 'disallowed') {
    const text = rule
      ? 'So it never sees the page’s noindex, and may still list the bare URL.'
      : 'It may still list the bare URL, without a snippet.';
    return { answer: 'no', title: `${token} may not fetch this page`, text };
  }
  if (rule) {
    const place = rule.source === 'meta' ? 'A meta tag' : 'An X-Robots-Tag header';
    return {
      answer: 'no',
      title: `Not indexable by ${token}`,
      text: `${place} says “${pageRuleText(rule)}”.`,
    };
  }
  if (page.status !== null && page.status >= 400) {
    return { answer: 'no', title: `Not indexable by ${token}`, text: `The page answered ${page.status}.` };
  }
  if (outcome === 'unconfirmed' || indexing?.state !== 'indexable') {
    const problem = !page.headersSeen
      ? 'The page’s headers were not seen, and could hold a noindex.'
      : !page.documentSeen
        ? 'The page’s tags could not be read, and could hold a noindex.'
        : outcome === 'unconfirmed'
          ? 'Whether the page may be fetched is unconfirmed.'
          : 'This browser joins repeated headers, so a rule that seems to be for another crawler may apply to all.';
    return { answer: 'unconfirmed', title: `No noindex found for ${token}`, text: problem };
  }
  const text =
    page.canonical.state === 'elsewhere'
      ? 'Its canonical names another URL, which is likely to be listed in its place.'
      : 'Neither a meta tag nor a header says noindex.';
  return { answer: 'yes', title: `Indexable by ${token}`, text };
}

export const CANONICAL_LABELS: Record<Canonical['state'], string> = {
  none: 'None found',
  self: 'This page',
  elsewhere: 'Another URL',
  conflicting: 'Conflicting',
};

const MEANINGS = new Map([
  ['all', 'No limits'],
  ['index', 'The default'],
  ['follow', 'The default'],
  ['noindex', 'Do not list the page'],
  ['nofollow', 'Do not follow its links'],
  ['none', 'noindex and nofollow'],
  ['nosnippet', 'No snippet, and no AI Overviews'],
  ['max-snippet', 'Longest snippet, in characters'],
  ['max-image-preview', 'Largest image preview'],
  ['max-video-preview', 'Longest video preview, in seconds'],
  ['indexifembedded', 'May be indexed inside another page'],
  ['noimageindex', 'Do not index its images'],
  ['notranslate', 'Offer no translation'],
  ['noarchive', 'Limits AI use by Bing and Amazon'],
  ['nocache', 'Limits AI use by Bing'],
  ['ai-training', 'Bing’s training preference'],
  ['ai-grounding', 'Bing’s preference for AI answers'],
  ['nosourceinfo', 'No AI description by Naver'],
  ['noai', 'No AI training; not a standard'],
  ['noimageai', 'No AI training on images; not a standard'],
]);

export function meaningOf({ name, value }: PageRule): string {
  if (value === '-1' && name.startsWith('max-')) return 'No limit';
  if (name !== 'unavailable_after') return MEANINGS.get(name) ?? 'Not a rule that we know';
  const time = parseRuleDate(value ?? '');
  return time === null
    ? 'Ignored: not a valid date'
    : `Not listed after ${new Date(time).toISOString().slice(0, 10)}`;
}
