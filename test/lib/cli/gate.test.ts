import { readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import Ajv from 'ajv';
import { expect, test } from 'vitest';
import { manyOrigins } from '../../../lib/net/snapshot/many-origins.ts';
import { runFaked, scratchFolder } from '../../support/command.ts';
import { answering, ORIGIN } from '../../support/fakes.ts';

const require = createRequire(import.meta.url);
const FILE = 'User-agent: *\nDisallow: /p/\nDisallow: /p/\nDisalow: /100%\n';
const POLICY = 'version: 1\nexpect:\n  - allowed-from: [pages.txt]\n';

function gate(pages, ...flags) {
  const at = scratchFolder({
    'robots.txt': FILE,
    'policy.yaml': POLICY,
    ...(pages && { 'pages.txt': pages }),
  });
  return runFaked(['test', at('robots.txt'), '--policy', at('policy.yaml'), ...flags]);
}

test('test prints only failures, and exits 0, 1 or 2', async () => {
  expect(await gate('/shop')).toMatchObject({ code: 0, stdout: '' });
  expect(await gate('/shop\n/p/1\n/p/2')).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(
      /robots.txt:2: high: “\/p\/1” is blocked for Googlebot.*\n.*2 of them are not/,
    ),
  });
  expect(await gate(null)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('policy.yaml:3: Cannot read'),
  });
});

test('each format puts a result on its own line of the file', async () => {
  expect((await gate('/p/1', '--format', 'github', '--fail-on', 'medium')).stdout).toMatch(
    /^::error file=[^:,]*robots.txt,line=2,title=policy_expectation::.*\n::error file=[^:,]*,line=4,title=key_misspelled::.*\n$/,
  );
  const sarif = JSON.parse((await runFaked(['lint', '-', '--format', 'sarif'], { stdin: [FILE] })).stdout);
  const ajv = new Ajv({ schemaId: 'auto' }).addMetaSchema(require('ajv/lib/refs/json-schema-draft-04.json'));
  const isSarif = ajv.compile(require('@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json'));
  expect([isSarif(sarif), isSarif({ ...sarif, runs: [{}] })]).toEqual([true, false]);
  expect(
    sarif.runs[0].results.map(
      ({ ruleId, locations }) => `${ruleId} ${locations[0].physicalLocation.region.startLine}`,
    ),
  ).toEqual(['key_misspelled 4', 'rule_duplicate 3']);
});

test('init writes a policy that the file passes, and replaces none', async () => {
  const at = scratchFolder({ file: 'User-agent: PerplexityBot\nDisallow: /' });
  const codeOf = async (name) => (await runFaked([name, at('file'), '--policy', at('policy')])).code;
  expect([
    await codeOf('init'),
    await codeOf('test'),
    await codeOf('init'),
    (await runFaked(['lint', at('file')])).code,
  ]).toEqual([0, 0, 2, 1]);
});

test('check --failures prints only what fails', async () => {
  const { stdout } = await runFaked(['check', '/a', '/p/', '--robots', '-', '--failures', '--json'], {
    stdin: [FILE],
  });
  expect(JSON.parse(stdout).reports.map(({ url }) => url)).toEqual(['http://localhost/p/']);
});

test('diff gives a client a report and a CSV, with the list’s numbers and sources, and the site’s text as text', async () => {
  const at = scratchFolder({
    old: '',
    new: 'User-agent: *\nDisallow: /p\nDisallow: /<script>',
    'pages.csv': `Page;Klicks;Position\n${ORIGIN}/p/1;12.000;1,5\n${ORIGIN}/p/2;400;7\n${ORIGIN}/a;9;2`,
    'map.xml': `<urlset><url><loc>${ORIGIN}/p/2</loc></url></urlset>`,
  });
  const diff = async (flag) =>
    (
      await runFaked([
        'diff',
        at('old'),
        at('new'),
        '--urls',
        at('pages.csv'),
        '--urls',
        at('map.xml'),
        '--agent',
        'bingbot',
        flag,
      ])
    ).stdout;
  const report = await diff('--html');
  expect(report).toContain(
    'blocks 2 of your URLs with 12,400 klicks, 1 of them in the sitemap, for Bing (bingbot)',
  );
  expect(report).not.toContain('<script');
  expect((await diff('--csv')).split('\r\n').slice(0, 3)).toEqual([
    'url,kind,before,before_rule,before_line,after,after_rule,after_line,crawlers,sources,Klicks,Position,also',
    `${ORIGIN}/p/1,yours,allowed,,,disallowed,Disallow: /p,2,bingbot,pages.csv,12000,1.5,`,
    `${ORIGIN}/p/2,yours,allowed,,,disallowed,Disallow: /p,2,bingbot,"pages.csv, sitemap",400,7,`,
  ]);
});

test('sites remembers, and fails on a changed verdict, an unread site or a departure, but not on a comment', async () => {
  const at = scratchFolder({ policy: 'version: 1\nai: { training: refuse }' });
  const sites = (file, ...flags) =>
    runFaked(['sites', '-', '--state', at('state'), ...flags], {
      stdin: ['example.com\nother.example'],
      site: { [`${ORIGIN}/robots.txt`]: file },
    });
  expect(await sites(FILE)).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/example.com +200 +None blocked/),
  });
  expect((await sites(`# new\n${FILE}`)).code).toBe(0);
  expect(await sites({ status: 503 }, '--csv')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('server error (503),–'),
  });
  expect(await sites('User-agent: *\nDisallow: /')).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/^example.com has changed: Line 2, “Disallow: \/”, blocks/),
  });
  expect((await sites('User-agent: *\nDisallow: /')).code).toBe(0);
  expect(await sites('User-agent: *\nDisallow: /', '--policy', at('policy'), '--html')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('1 follows the policy, 1 departs'),
  });
  expect(readdirSync(at('state'))).toEqual([expect.stringMatching(/json$/), expect.stringMatching(/json$/)]);
});

test('dead sites hold up no other', async () => {
  const load = manyOrigins((origin) =>
    origin === 'alive' ? Promise.resolve(answering(404)) : new Promise(() => {}),
  );
  for (let index = 0; index < 8; index++) load(`dead ${index}`);
  expect((await load('alive')).status).toBe(404);
});
