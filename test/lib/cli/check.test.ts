import { expect, test, vi } from 'vitest';
import { runFaked, scratchFolder } from '../../support/command.ts';
import { NOW, ORIGIN, reportOf } from '../../support/fakes.ts';

const ROBOTS = `${ORIGIN}/robots.txt`;
const FILE = 'User-agent: *\nCrawl-delay: 5\nDisallow: /cart';
const check = (args, robots = FILE, more = {}) =>
  runFaked(['check', ...args], { site: { [ROBOTS]: robots }, ...more });

test('prints the verdict, rule, line and delay for each crawler', async () => {
  const { stdout, code } = await check([
    'example.com/cart',
    '--agent',
    'claudebot',
    '--agent',
    'AdsBot-Google',
  ]);
  expect(stdout.split('\n').slice(0, 3)).toEqual([
    `${ORIGIN}/cart`,
    '  disallowed   ClaudeBot      Disallow: /cart  line 3, group *, Crawl-delay 5 s (ClaudeBot honours it)',
    '  allowed      AdsBot-Google  No group applies',
  ]);
  expect(code).toBe(1);
});

test.each([
  [[`${ORIGIN}/`], FILE, 0],
  [[`${ORIGIN}/`, `${ORIGIN}/cart`], FILE, 1],
  [[`${ORIGIN}/cart`, '--expect', 'disallowed'], FILE, 0],
  [[`${ORIGIN}/`, '--expect', 'disallowed'], FILE, 1],
  [[`${ORIGIN}/`, '--reading', 'cautious'], { status: 403 }, 1],
  [[`${ORIGIN}/`, '--reading', 'cautious', '--expect', 'disallowed'], { status: 403 }, 1],
])('%j exits as documented (%#)', async (args, robots, code) => {
  expect((await check(args, robots)).code).toBe(code);
});

test.each([
  [[], 'Name at least one URL'],
  [['ftp://example.com/'], 'neither an http(s) URL'],
  [['/cart'], 'Give --base'],
  [['https://me:secret@example.com/'], 'user name or password'],
  [[ORIGIN, '--reading', 'bing'], 'Allowed choices'],
  [[ORIGIN, '--json', '--csv'], 'cannot be used with'],
  [[ORIGIN, '--agent', 'a, b'], 'one name at a time'],
  [[ORIGIN, '--user-agent', 'a\r\nCookie: b'], 'printable ASCII'],
  [[ORIGIN, '--robots', 'no-such-file'], 'there is no such file'],
  [['--urls', '-'], 'holds no URL'],
])('%j is misuse, and says why', async (args, cause) => {
  const { code, stdout, stderr, sent } = await check(args);
  expect([code, stdout, sent]).toEqual([2, '', []]);
  expect(stderr).toContain(cause);
  expect(stderr).not.toMatch(/\n\s+at |secret/);
});

test('--json gives the popup’s report', async () => {
  const { stdout } = await check([`${ORIGIN}/page`, '--json'], {
    body: FILE,
    headers: { 'content-type': 'text/plain' },
  });
  expect(JSON.parse(stdout)).toEqual({ formatVersion: 1, reports: [reportOf(FILE, { now: NOW })] });
});

test('a name one letter off a known crawler is pointed out', async () => {
  expect((await check([ORIGIN, '--agent', 'GPTbott'])).stderr).toContain('Did you mean GPTBot?');
});

test('--robots stands in for the live file', async () => {
  const at = scratchFolder({ 'robots.txt': FILE });
  const { stdout, sent } = await check(['/cart', '--robots', at('robots.txt'), '--base', ORIGIN, '--csv']);
  expect(stdout).toBe(
    `url,crawler,outcome,reason,rule,line,group,crawl_delay,reading\r\n${ORIGIN}/cart,Googlebot,disallowed,rule,Disallow: /cart,3,*,,google\r\n`,
  );
  expect(sent).toEqual([]);
});

test('a list is answered as it streams in', async () => {
  async function* stdin(result) {
    yield `${ORIGIN}/first\n`;
    await vi.waitFor(() => expect(result.stdout).toContain('/first'));
    yield `${ORIGIN}/second`;
  }
  const { code, stdout } = await check(['-'], FILE, { stdin });
  expect([code, stdout.includes('/second')]).toEqual([0, true]);
});

test('each origin is fetched once, eight at a time, and the output keeps its order', async () => {
  const origins = Array.from({ length: 30 }, (_, index) => `https://site${index}.example`);
  let [open, most] = [0, 0];
  async function slow() {
    most = Math.max(most, ++open);
    await new Promise(setImmediate);
    open--;
    return '';
  }
  const urls = origins.flatMap((origin) => [`${origin}/a`, `${origin}/b`]);
  const site = Object.fromEntries(origins.map((origin) => [`${origin}/robots.txt`, slow]));
  const { stdout, sent } = await runFaked(['check', '--urls', '-', '--csv'], {
    site,
    stdin: [urls.join('\n')],
  });
  expect([sent.length, most]).toEqual([30, 8]);
  expect(stdout.match(/^https[^,]+/gm)).toEqual(urls);
});

test('a row that is no URL is named, and fails the run after the rest', async () => {
  const { code, stdout, stderr } = await check(['-'], FILE, {
    stdin: [`URL\n${ORIGIN}/a\nhtps://example.com/b\n${ORIGIN}/c`],
  });
  expect([code, stdout.match(/allowed/g).length]).toEqual([2, 2]);
  expect(stderr).toContain('row 3: skipped “htps://example.com/b”');
});

test('the cautious gate asks once more as a browser, and no other reading does', async () => {
  const firewall = ({ headers }) => (headers['user-agent'].startsWith('Mozilla') ? FILE : { status: 403 });
  const gate = await check([`${ORIGIN}/`, '--reading', 'cautious'], firewall);
  expect([gate.code, gate.sent.map(({ headers }) => headers['user-agent'].split('/')[0])]).toEqual([
    0,
    ['robots-inspector', 'Mozilla'],
  ]);
  expect(gate.stderr).toContain('browser’s User-Agent');
  expect((await check([`${ORIGIN}/`], firewall)).sent).toHaveLength(1);
  expect(
    (await check([`${ORIGIN}/`, '--reading', 'cautious'], { status: 429, headers: { 'retry-after': '60' } }))
      .sent,
  ).toHaveLength(1);
  expect((await check([`${ORIGIN}/`, '--reading', 'cautious'], '<html>Are you human?')).stdout).toMatch(
    /unconfirmed.*\n.*web page/,
  );
});

test('colour and progress appear only on a terminal, and NO_COLOR is honoured', async () => {
  const on = (more) => check(['-'], FILE, { stdin: [ORIGIN], ...more });
  const [piped, terminal, plain] = [
    await on({}),
    await on({ isTerminal: true }),
    await on({ isTerminal: true, env: { NO_COLOR: '1' } }),
  ];
  expect([piped, terminal, plain].map(({ stdout }) => stdout.includes('\x1b['))).toEqual([
    false,
    true,
    false,
  ]);
  expect([piped.stderr, terminal.stderr.includes('Checked 1 URL')]).toEqual(['', true]);
});

test.each([[[]], [['--json']], [['--csv']]])(
  'a site’s text reaches no terminal as control codes, with %j',
  async (flags) => {
    const { stdout } = await check(
      [`${ORIGIN}/%1B[2J`, ...flags],
      'User-agent: Googlebot \x1b]0;x\x07\u009b\u202e\nDisallow: /*',
    );
    expect(stdout).toMatch(/U\+001B|\\u001b/);
    expect(stdout.replace(/\r?\n/g, '')).not.toMatch(/[\p{Cc}\u202e]/u);
  },
);

test('nor a CSV cell as a formula', async () => {
  const { stdout } = await check([ORIGIN, '--csv', '--agent=-x'], 'User-agent: -x +1;=2\nDisallow: /');
  expect(stdout).toContain(`"'-x",disallowed,rule,Disallow: /,2,"'-x +1;=2"`);
});

test('--urls takes a sitemap’s URL, and --column another column', async () => {
  const site = {
    [ROBOTS]: FILE,
    [`${ORIGIN}/s.xml`]: `<urlset><url><loc>${ORIGIN}/cart</loc></url></urlset>`,
  };
  expect(await runFaked(['check', '--urls', `${ORIGIN}/s.xml`], { site })).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('/cart'),
  });
  const stdin = ['Source,Destination\n/a,/cart\nTotal,'];
  const codeWith = async (...flags) => (await check(['-', '--base', ORIGIN, ...flags], FILE, { stdin })).code;
  expect([await codeWith(), await codeWith('--column', 'Source')]).toEqual([1, 0]);
});
