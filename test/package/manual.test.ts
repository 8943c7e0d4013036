import { execFile } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterAll, expect, test } from 'vitest';
import { parse } from 'yaml';
import { demoLog } from '../../scripts/demo/demo-log.ts';
import { serveDemo } from '../../scripts/demo/demo-site.ts';
import { scratchFolder } from '../support/command.ts';
import { searchConsoleZip } from '../support/pages.ts';

const MANUAL = [
  'README.md',
  'CHANGELOG.md',
  ...readdirSync('docs', { recursive: true }).flatMap((path) => (path.endsWith('.md') ? `docs/${path}` : [])),
];
const blocksOf = (page, language) =>
  [...readFileSync(page, 'utf8').matchAll(/^```(\w+)\n(.*?)^```/gms)].flatMap(([, name, text]) =>
    name === language ? text : [],
  );
const linesOf = (page) => blocksOf(page, 'sh').flatMap((text) => text.trim().split('\n'));
const commandsOf = (page) => linesOf(page).filter((line) => !line.startsWith('npm '));

const site = await serveDemo();
afterAll(() => site.close());

/** A site's repository with the package installed, and the files that the guide names. */
async function project() {
  const robots = await (await fetch(site.url('/robots.txt'))).text();
  const page = (body) => `<!doctype html><title>Tea</title><main>${body}</main>`;
  const at = scratchFolder({
    'package.json': '{}',
    'domains.txt': site.url('/'),
    'pages.csv': `Page,Clicks\n${site.url('/shop/oolong')},40\n${site.url('/about')},10\n`,
    'moves.csv': `old,new\n${site.url('/shop/wulong')},${site.url('/shop/oolong')}\n`,
    'blocked.zip': searchConsoleZip('Blocked by robots.txt', [site.url('/shop/oolong')]),
    'access.log.gz': gzipSync([...demoLog(2000, Date.now())].join('')),
  });
  for (const folder of ['public', 'dist/shop', 'node_modules/.bin'])
    mkdirSync(at(folder), { recursive: true });
  writeFileSync(
    at('public/robots.txt'),
    robots.replace('Allow: /shop/', 'Disalow: /shop/o\nDisallow: /account/x'),
  );
  writeFileSync(at('dist/index.html'), page('Loose leaf tea from small gardens. <a href="/about">About</a>'));
  writeFileSync(at('dist/about.html'), page('We have bought from the same growers for years.'));
  writeFileSync(at('dist/shop/oolong.html'), page('A roasted oolong from the mountains.'));
  writeFileSync(at('dist/_redirects'), '/shop/wulong /shop/oolong 301');
  writeFileSync(at('dist/sitemap.xml'), `<urlset><url><loc>${site.url('/about')}</loc></url></urlset>`);
  symlinkSync(resolve('.'), at('node_modules/robots-inspector'));
  symlinkSync(resolve('dist/cli/bin.js'), at('node_modules/.bin/robots-inspector'));
  return at;
}

/** Runs it as GitHub's shell would, with the demo site for example.com. */
function run(script, at) {
  const local = script
    .replace('audit https://example.com', '$& --allow-private')
    .replaceAll('https://example.com', site.url('/').slice(0, -1));
  const env = { ...process.env, npm_config_offline: 'true', GITHUB_STEP_SUMMARY: at('summary.md') };
  return new Promise((done) => {
    execFile('bash', ['-ec', local], { cwd: at(), env }, (error, stdout, stderr) =>
      done([error?.code ?? 0, stdout + stderr]),
    );
  });
}

const saying = (code, text) => [code, expect.stringMatching(text)];
const EXPECTED = {
  'README.md': [saying(0, /indexable +Googlebot/)],
  'docs/guide/page.md': [saying(1, /noindex/)],
  'docs/guide/ai.md': [saying(1, /depart/i)],
  'docs/guide/site.md': [[0, expect.any(String)]],
  'docs/guide/change.md': [
    saying(0, /Fixed 2 lines/),
    saying(0, /\/account\/x/),
    saying(1, /1 page with 40 clicks/),
  ],
  'docs/guide/move.md': [saying(0, /The one old URL arrives/), saying(0, /The one old URL arrives/)],
  'docs/guide/search-console.md': [saying(0, /Fixed since \(1 URL, 40 clicks/)],
  'docs/guide/log.md': [saying(0, /led by Googlebot/)],
  'docs/guide/pull-request.md': [saying(0, /robots-policy\.yaml/), [0, '']],
};

test.each(MANUAL.filter((page) => commandsOf(page).length > 0))('the commands of %s work', async (page) => {
  const at = await project();
  if (page.endsWith('ai.md')) writeFileSync(at('robots-policy.yaml'), 'version: 1\nai: { search: refuse }\n');
  const results = [];
  for (const command of commandsOf(page)) results.push(await run(command, at));
  expect(results).toEqual(EXPECTED[page]);
  if (page.endsWith('site.md'))
    expect(readFileSync(at('report.html'), 'utf8')).toContain('cannot be indexed');
});

test('each command in cli.md starts with an example, and prints what that shows', async () => {
  const [at, names] = [await project(), []];
  for (const example of blocksOf('docs/cli.md', 'console')) {
    const [command, ...shown] = example.trim().split('\n');
    const output = (await run(command.replace('$ ', 'npx --no '), at))[1]
      .replaceAll(site.origin, 'https://example.com')
      .replaceAll(`127.0.0.1:${site.port}`, 'example.com');
    for (const line of shown)
      expect(output.replace(/ +/g, ' ')).toContain(line.replace(/ *…$/, '').replace(/ +/g, ' '));
    names.push(command.split(' ')[2]);
  }
  const [, help] = await run('npx --no robots-inspector -- --help', at);
  expect(names.toSorted()).toEqual(
    [...help.split('Commands:')[1].matchAll(/^ {2}(?!help)(\w+)/gm)].map(([, name]) => name).sort(),
  );
});

test('the README’s program runs, and its npm scripts exist', async () => {
  const at = await project();
  const [program] = blocksOf('README.md', 'js');
  expect(await run(`node --input-type=module <<'END'\n${program}END`, at)).toEqual([0, 'allowed\n']);
  const named = linesOf('README.md').flatMap((line) => /^npm ci && npm (\w+)/.exec(line)?.[1] ?? []);
  expect(named).toEqual(['start', 'test']);
  expect(Object.keys(JSON.parse(readFileSync('package.json', 'utf8')).scripts)).toEqual(
    expect.arrayContaining(named),
  );
});

test('the recipe passes a sound change, and fails on a stray noindex, a departure or a missing package', async () => {
  const [at, page] = [await project(), 'docs/guide/pull-request.md'];
  const steps = parse(blocksOf(page, 'yaml')[0]).jobs.robots.steps.filter(({ name }) => name);
  async function codes() {
    const results = [];
    for (const step of steps) results.push((await run(step.run, at))[0]);
    return results;
  }
  for (const command of commandsOf(page)) await run(command, at);
  expect(await codes()).toEqual([0, 0, 0]);
  expect(readFileSync(at('summary.md'), 'utf8')).toContain('/shop/o');

  writeFileSync(at('dist/about.html'), '<meta name="robots" content="noindex">About');
  writeFileSync(at('public/robots.txt'), 'User-agent: *\nDisallow: /\n');
  expect(await codes()).toEqual([1, 1, 0]);

  rmSync(at('node_modules'), { recursive: true });
  expect(await codes()).toEqual([1, 1, 1]);
});

test('every link and picture of the manual leads somewhere', () => {
  const anchorsOf = (page) =>
    [...readFileSync(page, 'utf8').matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const broken = MANUAL.flatMap((page) =>
    [...readFileSync(page, 'utf8').matchAll(/\]\(([^#):]*)(?:#([^)]*))?\)/g)].flatMap(
      ([link, path, anchor]) => {
        const target = path ? join(dirname(page), path) : page;
        return existsSync(target) && (!anchor || anchorsOf(target).includes(anchor))
          ? []
          : `${page}: ${link}`;
      },
    ),
  );
  expect(broken).toEqual([]);
});
