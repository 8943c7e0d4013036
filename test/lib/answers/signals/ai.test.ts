import fc from 'fast-check';
import { expect, test } from 'vitest';
import { USE_FIELDS } from '../../../../lib/answers/report/ai-products.ts';
import { useInBrief } from '../../../../lib/answers/report/product-wording.ts';
import { AI_USES, crawlersFor } from '../../../../lib/engine/crawlers/purposes.ts';
import { answering, pageWith, reportOf, snapshotOf } from '../../../support/fakes.ts';

const ANSWERS = { yes: 'y', no: 'n', partly: 'p', conflicting: 'c', unstated: '-', unconfirmed: '?' };
const answers = (file, page = {}, more = {}) =>
  reportOf(file, { page: pageWith(page), ...more })
    .ai.uses.map(({ answer }) => ANSWERS[answer])
    .join('');
const forAll = (lines) => `User-agent: *\n${lines}`;

// The three letters answer for training, AI search and user fetches.
test.each([
  ['an empty file', '', '---'],
  ['a closed site', forAll('Disallow: /'), 'npn'],
  [
    'a refusal that a named group misses',
    forAll('Content-Signal: ai-train=no\nAllow: /\nUser-agent: GPTBot\nDisallow: /a'),
    'p--',
  ],
  [
    'the same, for a blocked crawler',
    forAll('Content-Signal: ai-train=no\nAllow: /\nUser-agent: GPTBot\nDisallow: /'),
    'n--',
  ],
  ['one blocked crawler', 'User-agent: GPTBot\nDisallow: /', 'p--'],
  ['one welcomed crawler', 'User-agent: OAI-SearchBot\nAllow: /', '-y-'],
  ['the training token', 'User-agent: __usage_ai-training\nDisallow: /', 'n--'],
  ['its exception', 'User-agent: __usage_ai-training\nDisallow: /\nAllow: /page', 'y--'],
  ['its misspelling', 'User-agent: __usage_ai_training\nDisallow: /', '---'],
  ['Content-Signal', forAll('Content-signal: search=yes,ai-train=no, ai-input=yes'), 'nyy'],
  [
    'Content-Signal by path',
    forAll(
      'Content-Signal: ai-train=no\nContent-Signal: /pa ai-train=yes\nContent-Signal: /other ai-train=no',
    ),
    'y--',
  ],
  [
    'Content-Signal against itself',
    forAll('Content-Signal: ai-train=no\nContent-Signal: ai-train=yes'),
    'c--',
  ],
  ['Content-Signal for one crawler', 'User-agent: GPTBot\nContent-Signal: ai-train=no', 'p--'],
  ['Content-Signal in a comment', '# ai-train=no\nUser-agent: *\nAllow: /', '---'],
  ['Content-Usage', forAll('Content-Usage: train-ai=n, ai-use=y'), 'ny-'],
  ['Content-Usage, where n wins', forAll('Content-Usage: train-ai=y\nContent-Usage: train-ai=n'), 'n--'],
  ['Content-Usage, where the last key wins', forAll('Content-Usage: train-ai=n, train-ai=y'), 'y--'],
  ['Content-Usage by path', forAll('Content-Usage: train-ai=n\nContent-Usage: /page ai-use=y'), '-y-'],
  ['Content-Usage with other values', forAll('Content-Usage: train-ai=no, ai-use="n"'), '---'],
  ['Content-Usage with an upper-case key', forAll('Content-Usage: train-ai=n, Search=y'), '---'],
  ['two signals that differ', forAll('Content-Usage: train-ai=n\nContent-Signal: ai-train=yes'), 'c--'],
  ['a licence alone', 'License: https://example.com/terms.xml', '---'],
  ['a server error', answering(503), '???'],
  ['a refusal', answering(403), '???'],
])('%s', (_, file, expected) => {
  expect(answers(file)).toBe(expected);
});

test.each([
  [{ metas: { robots: 'nosnippet' } }, '-p-'],
  [{ metas: { robots: 'max-snippet:-1' } }, '---'],
  [{ metas: { robots: 'noarchive' } }, 'pp-'],
  [{ metas: { robots: 'noai' } }, 'n--'],
  [{ headers: [['x-robots-tag', 'Bingbot: ai-training:disallow']] }, 'p--'],
  [{ jsonLd: ['{"@graph": [{"isAccessibleForFree": "False"}]}'] }, '-p-'],
  [{ jsonLd: ['{"hasPart": {"isAccessibleForFree": false}}', '{broken'] }, '---'],
  [{ headers: [['tdm-reservation', '1']] }, 'n--'],
  [{ headers: [['tdm-reservation', '1']], metas: { 'tdm-reservation': '0' } }, 'y--'],
  [{ headers: [['content-signal', 'ai-train=no']] }, 'n--'],
])('the page %j', (page, expected) => {
  expect(answers('', page)).toBe(expected);
});

test('a Content-Usage header’s n beats the file’s y', () => {
  expect(answers(forAll('Content-Usage: train-ai=y'), { headers: [['content-usage', 'train-ai=n']] })).toBe(
    'n--',
  );
});

test('Bing’s nocache beats its noarchive, and both lapse in March 2027', () => {
  const page = pageWith({ metas: { bingbot: 'noarchive, nocache' } });
  expect(reportOf('', { page }).ai.uses[1].statements.map(({ says, audience }) => [says, audience])).toEqual([
    ['limited', 'Microsoft'],
  ]);
  expect(reportOf('', { page, now: Date.UTC(2027, 2, 1) }).ai.uses[1].statements).toEqual([]);
});

test('in tdmrep.json the first match wins, and a web page is no llms.txt', () => {
  const entries = [
    { location: '/p', 'tdm-reservation': 1 },
    { location: '/page', 'tdm-reservation': 0 },
  ];
  const extras = { tdmrep: snapshotOf(JSON.stringify(entries)), llmsTxt: snapshotOf('<html>\n# Not found') };
  expect(answers('', {}, { extras })).toBe('n--');
  expect(reportOf('', { extras }).ai.extras).toMatchObject({
    tdmrep: { found: true },
    llmsTxt: { found: false },
  });
});

test('a group’s License replaces the global one', () => {
  const licences = (file) => reportOf(file).ai.uses[0].statements.map(({ lines }) => lines[0]);
  expect(licences(`License: https://example.com/a\n${forAll('Allow: /')}`)).toEqual([1]);
  expect(
    licences(`License: https://example.com/a\n${forAll('Allow: /\nLicense: https://example.com/b')}`),
  ).toEqual([4]);
});

test('each AI crawler is reported for the page and the site, with how it is reached', () => {
  const { crawlers } = reportOf('User-agent: *\nDisallow: /other\nUser-agent: GPTBot\nDisallow: /').ai
    .uses[0];
  expect(crawlers).toContainEqual(
    expect.objectContaining({ token: 'GPTBot', outcome: 'disallowed', site: 'closed', via: 'name' }),
  );
  expect(crawlers).toContainEqual(
    expect.objectContaining({ token: 'CCBot', outcome: 'allowed', site: 'partly_closed', via: 'star' }),
  );
});

test.each([
  [forAll('Disallow: /'), 1, 'YandexAdditional ignores the * group'],
  ['User-agent: Google-Extended\nDisallow: /', 1, 'Gemini’s grounding, is blocked'],
  [forAll('Content-Signal: ai-train=no\nAllow: /\nUser-agent: CCBot\nAllow: /'), 0, 'does not reach CCBot'],
  [
    'User-agent: TeaBot\nDisallow: /\n\nContent-Signal: ai-train=no',
    0,
    'line 4 reaches only the group for “TeaBot”',
  ],
  [forAll('Content-Usage: ai=n'), 0, 'line 2 cannot be read'],
])('the answer for %j tells whom it leaves out', (file, use, words) => {
  expect(reportOf(file).ai.uses[use].summary).toContain(words);
});

test('every answer, and its short form, follows from the rows under it', () => {
  const group = fc.tuple(
    fc.oneof(
      fc.constant(['*']),
      ...AI_USES.map((use) =>
        fc.subarray(
          crawlersFor(use).map(({ token }) => token),
          { minLength: 7 },
        ),
      ),
      fc.constant(['GPTBot']),
    ),
    fc.constantFrom('Disallow: /', 'Disallow: /', 'Allow: /', 'Disallow: /other'),
    fc.constantFrom('', '', 'Content-Signal: ai-train=no, ai-input=no', 'Content-Signal: ai-train=yes'),
  );
  const seen = new Set();
  const property = fc.property(fc.array(group, { maxLength: 4 }), (groups) => {
    const file = groups
      .flatMap(([names, ...lines]) => [...names.map((name) => `User-agent: ${name}`), ...lines])
      .join('\n');
    const { uses, products } = reportOf(file).ai;
    for (const use of uses) {
      const answers = products.map((product) => product[USE_FIELDS[use.use]]).filter(Boolean);
      expect(useInBrief(use.use, products) === 'None may').toBe(answers.every((each) => each === 'blocked'));
      expect(useInBrief(use.use, products) === 'All may').toBe(answers.every((each) => each === 'allowed'));
      const allowed = use.crawlers.filter(({ outcome }) => outcome === 'allowed');
      const isToldNo = ({ token }) =>
        use.statements.some(({ says, reaches }) => says === 'no' && reaches.includes(token));
      seen.add(use.answer);
      if (use.answer === 'conflicting') continue;
      expect(use.answer === 'no').toBe(allowed.every(isToldNo));
      if (use.answer === 'yes' || use.answer === 'unstated') expect(allowed).toEqual(use.crawlers);
    }
  });
  fc.assert(property, { seed: 9309, numRuns: 500 });
  expect(seen.size).toBe(5);
});
