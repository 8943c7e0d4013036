import type { Canonical } from '../signals/links.ts';
import { type PageRule, parseRuleDate } from '../signals/page-rules.ts';

export const pageRuleText = ({ name, value }: PageRule): string =>
  value === null ? name : `${name}: ${value}`;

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
