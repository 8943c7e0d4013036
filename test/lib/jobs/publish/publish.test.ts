import { transformWithOxc } from 'vite';
import { expect, test } from 'vitest';
import { writeChoices } from '../../../../lib/jobs/policy/ai-block.ts';
import { fileFor } from '../../../../lib/jobs/publish/forms.ts';
import { checkLive } from '../../../../lib/jobs/publish/live-check.ts';
import { OTHER_PLATFORM, PLATFORMS } from '../../../../lib/jobs/publish/platforms.ts';
import { recogniseHosting } from '../../../../lib/jobs/publish/recognise.ts';
import { describeLiveCheck } from '../../../../lib/jobs/publish/wording.ts';
import { localSnapshot } from '../../../../lib/net/snapshot/snapshot.ts';
import { fakeNetwork } from '../../../support/fakes.ts';
import { MANAGED } from '../../../support/platforms.ts';

const ORIGIN = 'https://example.com';
const SITE = 'User-agent: *\nDisallow: /cart\n\nUser-agent: TeaBot\nDisallow:\n';
const NOW = Date.parse('2026-12-26');
const fileOf = (text) => localSnapshot(ORIGIN, Buffer.from(text), NOW);
const named = (name) => PLATFORMS.find((each) => each.name === name);
const refusing = (text) => writeChoices(text, { stances: { 'ai-training': 'refuse' } });
const check = (live, draft, { site = {}, platform = OTHER_PLATFORM, started = SITE } = {}) =>
  checkLive(
    { live: fileOf(live), draft: fileOf(draft), started: Buffer.from(started) },
    platform,
    fakeNetwork(site),
  );

test.for([
  ['WordPress with Yoast', '# START YOAST BLOCK\nAllow: /wp-admin/admin-ajax.php', {}, null],
  [
    'WordPress with AIOSEO',
    '',
    { body: '<meta content="All in One SEO (AIOSEO) 4" name="generator">' },
    null,
  ],
  ['Shopify', '', { headers: { 'x-shopid': '1', 'cf-ray': '1' } }, null],
  ['Next.js', '', { headers: { 'x-powered-by': 'Next.js', server: 'Vercel', 'cf-ray': '1' } }, 'proxy'],
  ['Another platform', MANAGED, { body: '<p>We left WordPress, and its generator.' }, 'managed'],
])('%s is recognised', async ([name, robots, home, cloudflare]) => {
  const hosting = await recogniseHosting(fileOf(robots), fakeNetwork({ [`${ORIGIN}/`]: home }));
  expect([hosting.platform.name, hosting.cloudflare]).toEqual([name, cloudflare]);
});

test('the file that Next.js makes of robots.ts counts as published', async () => {
  const platform = named('Next.js');
  const { code: compiled } = await transformWithOxc(
    fileFor(platform, refusing(SITE), SITE).text,
    'robots.ts',
  );
  const code = compiled.replace('export default', 'return');
  const lines = (key, values = []) => values.map((value) => `${key}: ${value}\n`).join('');
  const made = new Function(code)()().rules.map(
    (rule) =>
      lines('User-Agent', rule.userAgent) + lines('Allow', rule.allow) + lines('Disallow', rule.disallow),
  );
  expect((await check(made.join('\n'), refusing(SITE), { platform })).state).toBe('published');
});

test('a template keeps Shopify’s own rules unless the draft edits them, and a site’s text stays text', () => {
  expect(fileFor(named('Shopify'), refusing(SITE), SITE)).toMatchObject({
    text: expect.not.stringContaining('TeaBot'),
    caveat: null,
  });
  expect(fileFor(named('Shopify'), `${SITE}# {{ shop }}`, SITE).text).toContain("# {{ '{' }}{ shop }}");
});

test('Cloudflare’s lines are not published with the site’s own', () => {
  expect(fileFor(OTHER_PLATFORM, MANAGED + SITE, MANAGED).text).toBe(SITE);
});

test('a file that differs is given its likely cause', async () => {
  const draft = refusing(SITE);
  const cached = await check(SITE, draft, { site: { [`${ORIGIN}/robots.txt?${NOW}`]: { body: draft } } });
  expect(describeLiveCheck(cached).differences[0]).toContain('Train on it: allowed for ChatGPT, Claude');
  const others = [
    await check(SITE, draft),
    await check(`${draft}\nUser-agent: GPTBot\nAllow: /blog/`, draft),
    await check(MANAGED + SITE, SITE, { started: '' }),
    await check(`# another comment\n${draft}`, draft),
  ];
  expect([cached, ...others].map(({ state }) => state)).toEqual([
    'cached',
    'unchanged',
    'platform',
    'cloudflare',
    'published',
  ]);
});
