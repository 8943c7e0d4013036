import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { CAUSES } from '../../../../lib/answers/diagnosis/causes.ts';
import { BADGE_COLOURS, badgeFor } from '../../../../lib/answers/report/badge.ts';
import { reportAsMarkdown } from '../../../../lib/answers/report/markdown.ts';
import { buildReport } from '../../../../lib/answers/report/report.ts';
import { urlOnSite } from '../../../../lib/base/url/typed.ts';
import { DEMO_PAGES } from '../../../../scripts/demo/demo-site.ts';
import { answering, inputOf, ORIGIN, pageWith, reportOf } from '../../../support/fakes.ts';

const ROBOTS = 'User-agent: *\nDisallow: /private';
const link = (rel, href, more) => ({ links: [{ rel, href, ...more }] });
const hop = (from, to) => ({ url: ORIGIN + from, status: 301, location: ORIGIN + to });

function shown(options, file = ROBOTS) {
  const { redirects = [], response, ...rest } = options;
  const page = pageWith(rest);
  const input = inputOf(file, {
    page: { ...page, response: response === null ? null : { ...page.response, redirects } },
  });
  const { diagnosis } = buildReport(input);
  const { text, colour } = badgeFor(input);
  return [
    diagnosis.status,
    ...diagnosis.causes.map(({ id }) => id),
    text,
    Object.keys(BADGE_COLOURS).find((name) => BADGE_COLOURS[name] === colour),
  ].join(' ');
}

test.each([
  ['indexable ✓ green', {}],
  ['indexable ✓ green', link('canonical', '/page')],
  ['indexable ✓ green', {}, answering(403)],
  ['unconfirmed ✓ grey', { response: null }],
  ['unconfirmed blocked_by_robots ! amber', {}, answering(503)],
  ['excluded blocked_by_robots page_error ✕ red', { status: 404 }, 'User-agent: *\nDisallow: /'],
  ['excluded page_error noindex 410 red', { status: 410, metas: { robots: 'noindex' } }],
  [
    'excluded noindex canonical_elsewhere NI red',
    { metas: { googlebot: 'none' }, ...link('canonical', '/a') },
  ],
  ['excluded page_redirects ! red', { refresh: '0; URL=/a' }],
  ['indexable ✓ green', { refresh: '300' }],
  ['indexable page_redirects ✓ green', { redirects: [hop('/old', '/page')] }],
  ['indexable redirect_blocked page_redirects ✓ green', { redirects: [hop('/private', '/page')] }],
  ['at_risk canonical_elsewhere C amber', link('canonical', '/a')],
  [
    'at_risk canonical_conflict ! amber',
    { ...link('canonical', '/page'), headers: [['link', '</a>; rel=canonical']] },
  ],
  ['at_risk canonical_ignored ! amber', link('canonical', '/a', { inHead: false })],
  ['at_risk canonical_target_bad canonical_elsewhere C amber', link('canonical', '/private')],
  [
    'indexable hreflang_invalid hreflang_target_bad ✓ green',
    link('alternate', '/private', { hreflang: 'de' }),
  ],
  ['indexable resources_blocked ✓ green', { resources: [{ url: `${ORIGIN}/private.json`, kind: 'data' }] }],
])('%s (%#)', (expected, options, file) => {
  expect(shown(options, file)).toBe(expected);
});

test('noindex names every source, and the Markdown keeps it and marks a muted finding', () => {
  const page = pageWith({ metas: { robots: 'noindex' }, headers: [['x-robots-tag', 'none']] });
  const report = reportOf('User-agent: GPTBot\nDisallow: /', { page });
  expect(report.diagnosis.causes[0].evidence).toEqual([
    '<meta name="robots" content="noindex">',
    'X-Robots-Tag: none',
  ]);
  expect(reportAsMarkdown(report, () => true)).toMatch(
    /Not indexable: it says noindex[\s\S]*\(muted, medium/,
  );
});

test('the badge counts to 99', () => {
  const tokens = Array.from({ length: 150 }, (_, index) => `b${index}`);
  expect(
    badgeFor(inputOf('User-agent: *\nDisallow: /\nUser-agent: b0\nAllow: /', { tokens, page: pageWith() }))
      .text,
  ).toBe('99');
});

test.each([
  ['example.com/private/x', `${ORIGIN}/private/x`],
  ['//example.com/private/x', `${ORIGIN}/private/x`],
  ['page.html', `${ORIGIN}/page.html`],
  ['other.example/x', null],
])('%s in the path box is %s', (typed, url) => {
  expect(urlOnSite(typed, ORIGIN)).toBe(url);
});

test('every cause has its own file, a demo page and a row in the manual', () => {
  const ids = CAUSES.map(({ id }) => id).sort();
  expect(readdirSync('lib/answers/diagnosis/causes').map((name) => name.replace('.ts', ''))).toEqual(ids);
  expect([...new Set(Object.values(DEMO_PAGES).flatMap(([, , cause]) => cause ?? []))].sort()).toEqual(ids);
  for (const id of ids) expect(readFileSync('docs/diagnosis.md', 'utf8')).toContain(`\`${id}\``);
});
