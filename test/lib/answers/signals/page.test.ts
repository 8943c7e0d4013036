import { expect, test } from 'vitest';
import { parseRuleDate, readPageRules } from '../../../../lib/answers/signals/page-rules.ts';
import { ORIGIN, pageWith, reportOf } from '../../../support/fakes.ts';

const tagged = (...values) => ({ headers: values.map((value) => ['x-robots-tag', value]) });
const states = (page) =>
  reportOf('', { page, tokens: ['Googlebot', 'Googlebot-News', 'bingbot', 'Applebot'] })
    .crawlers.map(({ indexing }) => indexing.state[0])
    .join('');

// i: indexable, n: noindex, u: unconfirmed; for Googlebot, Googlebot-News, bingbot and Applebot.
test.each([
  [{}, 'iiii'],
  [{ metas: { ROBOTS: 'NoIndex' } }, 'nnnn'],
  [{ metas: { robots: 'follow noindex' } }, 'nnnn'],
  [{ metas: { robots: 'index', googlebot: 'none' } }, 'nnii'],
  [{ metas: { description: 'noindex' } }, 'iiii'],
  [{ metas: { robots: 'max-image-preview:none' } }, 'iiii'],
  [{ metas: { robots: 'max-image-preview: none' } }, 'iiii'],
  [tagged('BingBot: nofollow, noindex'), 'iini'],
  [tagged('bingbot: nofollow', 'noindex'), 'nnnn'],
  [tagged('bingbot: nofollow, googlebot-news: noindex'), 'inii'],
  [tagged('max-snippet: 20, noindex'), 'nnnn'],
  [{ ...tagged('bingbot: nofollow, noindex'), joined: true }, 'uunu'],
  [{ ...tagged('bingbot: noindex'), joined: true }, 'iini'],
  [tagged('unavailable_after: Friday, 25-Jun-10 15:00:00 GMT'), 'nnnn'],
  [tagged('googlebot: unavailable_after: 25 Jun 2010 15:00:00 PST'), 'nnii'],
  [tagged('unavailable_after: Fri, 25 Jun 2027 15:00:00 GMT'), 'iiii'],
  [tagged('unavailable_after: soon 1'), 'iiii'],
])('%j gives %s', (page, expected) => {
  expect(states(pageWith(page))).toBe(expected);
});

test('unseen headers are never taken for none', () => {
  expect(states({ ...pageWith(), response: null })).toBe('uuuu');
  expect(states({ ...pageWith({ metas: { robots: 'noindex' } }), response: null })).toBe('nnnn');
});

test('a date keeps its comma, and the rule after it is its own', () => {
  const rules = readPageRules(pageWith(tagged('unavailable_after: Fri, 25 Jun 2027 15:00:00 GMT, nofollow')));
  expect(rules.map(({ name, value, source }) => [name, value, source])).toEqual([
    ['unavailable_after', 'Fri, 25 Jun 2027 15:00:00 GMT', 'header'],
    ['nofollow', null, 'header'],
  ]);
});

test.each([
  '2027-06-25',
  '2027-06-25T00:00:00',
  '2027-06-25T02:00:00+02:00',
  '25 Jun 2027',
  'June 25, 2027',
  'Friday, 25-Jun-27 00:00:00 GMT',
])('the date %s', (text) => {
  expect(parseRuleDate(text)).toBe(Date.UTC(2027, 5, 25));
});

const canonical = (href, more = {}) => ({ rel: 'Canonical', href, ...more });

test.each([
  [{}, 'none'],
  [{ links: [canonical('/page#top')] }, 'self'],
  [{ links: [canonical('/other')] }, 'elsewhere'],
  [{ links: [canonical('/other', { inHead: false })] }, 'none'],
  [{ links: [canonical('javascript:alert(1)')] }, 'none'],
  [{ headers: [['link', `</a,b.css>; rel=preload, <${ORIGIN}/page>; rel="canonical"`]] }, 'self'],
  [{ headers: [['link', '</other>; rel=canonical']], links: [canonical('/page')] }, 'conflicting'],
  [{ headers: [['link', 'not a link']], links: [canonical('/page')] }, 'self'],
])('the canonical of %j is %s', (page, state) => {
  expect(reportOf('', { page: pageWith(page) }).page.canonical.state).toBe(state);
});

test('a Link parameter without a value hides no later link', () => {
  const headers = [['link', '</a.css>; rel=preload; nopush, </c>; title="a, <b>"; rel=canonical']];
  expect(reportOf('', { page: pageWith({ headers }) }).page.canonical.links).toMatchObject([
    { url: `${ORIGIN}/c` },
  ]);
});

test.each([
  [{ robots: 'noindex', yandex: 'all' }, ['noindex', 'indexable']],
  [{ yandex: 'noindex' }, ['indexable', 'noindex']],
  [{ robots: 'unavailable_after: 2020-01-01' }, ['noindex', 'indexable']],
])('Google and Yandex read %j as %j', (metas, states) => {
  const { crawlers } = reportOf('', { page: pageWith({ metas }), tokens: ['Googlebot', 'YandexBot'] });
  expect(crawlers.map(({ indexing }) => indexing.state)).toEqual(states);
});

test('for Apple, none includes nosnippet, and Cloudflare’s newer block is known', () => {
  const file = '# BEGIN Cloudflare Bot Preference Sync\nUser-agent: *\n# END Cloudflare Bot Preference Sync';
  const { ai, robots } = reportOf(file, { page: pageWith({ metas: { applebot: 'none' } }) });
  expect(ai.uses[1].statements).toMatchObject([{ audience: 'Apple', says: 'no' }]);
  expect(robots.managedByCloudflare).toEqual({ from: 1, to: 3 });
});
