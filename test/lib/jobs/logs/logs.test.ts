import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { createNodeTransport, resolveName } from '../../../../lib/cli/http/transport.ts';
import { answersOf } from '../../../../lib/jobs/logs/answers.ts';
import { MOST_PATHS, TopCounts } from '../../../../lib/jobs/logs/counters.ts';
import { logAsHtml } from '../../../../lib/jobs/logs/documents.ts';
import { fetchRanges } from '../../../../lib/jobs/logs/ranges.ts';
import { readLogs } from '../../../../lib/jobs/logs/read-logs.ts';
import { describeLines } from '../../../../lib/jobs/logs/reading-summary.ts';
import { systemClock } from '../../../../lib/net/fetch/transport.ts';
import { serve } from '../../../../scripts/support/site.ts';
import { runFaked, scratchFolder } from '../../../support/command.ts';
import { bytesOf, NOW, snapshotOf, utf16 } from '../../../support/fakes.ts';

const BOT = 'Mozilla/5.0 (compatible; GPTBot/1.2; +https://openai.com/gptbot)';
const PERSON =
  'Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0 Safari/537.36';
const FILE = 'User-agent: *\nCrawl-delay: 5\nDisallow: /private';
const line = ({
  address = '192.0.2.1',
  time = '01/Dec/2026:10:00:00',
  path = '/private/a',
  agent = BOT,
  status = 200,
} = {}) => `${address} - - [${time} +0000] "GET ${path} HTTP/1.1" ${status} 100 "-" "${agent}"\n`;
const read = async (log, options) =>
  (await readLogs([{ name: 'log', chunks: [bytesOf(log)] }], { robots: snapshotOf(FILE), ...options }))
    .report;
const RANGES = new Map([['GPTBot', ['192.0.2.0/24']]]);
const ISO = '2026-12-01T10:00:00Z';

test.each([
  ['combined', line()],
  ['combined, gzipped', gzipSync(line())],
  ['combined, in UTF-16 with CRLF', utf16(line().replace('\n', '\r\n'))],
  [
    'a virtual host and another zone',
    `example.com:443 192.0.2.1 - me [01/Dec/2026:05:00:00 -0500] "GET /private/a HTTP/2.0" 200 100 "http://a/\\"b" "${BOT}" 0.03`,
  ],
  ['a forwarded address', `${line({ address: '10.0.0.1' }).trim()} "192.0.2.1, 10.0.0.2"`],
  [
    'IIS',
    `#Version: 1.0\n#Fields: date time cs-uri-stem cs-uri-query c-ip cs(User-Agent) sc-status sc-bytes\n2026-12-01 10:00:00 /private/a - 192.0.2.1 ${BOT.replaceAll(' ', '+')} 200 100`,
  ],
  [
    'CloudFront',
    `#Fields: date time x-edge-location sc-bytes c-ip cs-uri-stem sc-status cs(User-Agent)\n2026-12-01\t10:00:00\tFRA2\t100\t192.0.2.1\t/private/a\t200\t${BOT.replaceAll(' ', '%2520')}`,
  ],
  [
    'a load balancer',
    `h2 ${ISO} app/a/1 192.0.2.1:2817 10.0.0.1:80 0.1 0.1 0.0 200 200 9 100 "GET https://example.com:443/private/a HTTP/2.0" "${BOT}" A B`,
  ],
  [
    'Cloudflare',
    JSON.stringify({
      ClientIP: '192.0.2.1',
      ClientRequestURI: '/private/a',
      ClientRequestUserAgent: BOT,
      EdgeResponseBytes: 100,
      EdgeResponseStatus: 200,
      EdgeStartTimestamp: Date.parse(ISO) * 1e6,
    }),
  ],
  [
    'Caddy',
    JSON.stringify({
      ts: Date.parse(ISO) / 1000,
      request: { client_ip: '192.0.2.1', uri: '/private/a', headers: { 'User-Agent': [BOT] } },
      size: 100,
      status: 200,
    }),
  ],
  [
    'Traefik',
    JSON.stringify({
      ClientHost: '192.0.2.1',
      'request_User-Agent': BOT,
      DownstreamContentSize: 100,
      DownstreamStatus: 200,
      RequestCount: 77,
      RequestPath: '/private/a',
      StartUTC: ISO,
    }),
  ],
  [
    'nginx JSON',
    JSON.stringify({
      time_iso8601: ISO,
      remote_addr: '192.0.2.1',
      request: 'GET /private/a HTTP/1.1',
      status: '200',
      body_bytes_sent: '100',
      http_user_agent: BOT,
    }),
  ],
  [
    'a CDN’s CSV',
    `Export\nTimestamp;Client IP;URL;User Agent;Status;Bytes;Count\n${ISO};192.0.2.1;/private/a;"${BOT}";200;100;1`,
  ],
])('%s gives the same request', async (_, log) => {
  expect(await read(log, { ranges: RANGES })).toMatchObject({
    botLines: 1,
    from: Date.parse(ISO),
    crawlers: [
      {
        token: 'GPTBot',
        requests: 1,
        bytes: 100,
        disallowed: 1,
        statuses: { 200: 1 },
        identity: { verified: { requests: 1 } },
      },
    ],
  });
});

test('a count column weighs its row, and tells nothing of pace', async () => {
  const { crawlers } = await read(`date,path,user_agent,requests\n2026-12-01,/private,GPTBot,"1,200"`);
  expect(crawlers).toMatchObject([{ requests: 1200, disallowed: 1200, delay: { sooner: null } }]);
});

test('the lines add up, unknown bots are named, and no visitor’s address is kept', async () => {
  const visitor = '198.51.100.7';
  const log = [
    line(),
    line({ agent: PERSON, address: visitor }),
    line({ agent: 'TeaWatchBot/2', address: visitor }),
    line({ agent: '-' }),
    `${visitor} oops me@example.com\n`,
    `${'x'.repeat(70_000)}\n`,
    line().slice(0, -9),
  ];
  const report = await read(log.join(''));
  expect(describeLines(report)).toBe(
    '7 lines, 2026-12-01: 2 from bots; 1 from visitors, dropped; 1 without a User-Agent; 3 unread.',
  );
  expect(report.crawlers.map(({ token, purpose }) => [token, purpose])).toEqual([
    ['GPTBot', 'ai-training'],
    ['TeaWatchBot', null],
  ]);
  expect(JSON.stringify(report)).not.toMatch(/198\.51|me@/);
});

test('an impostor is never charged to the operator, and robots.txt itself is no breach', async () => {
  const log = [
    line({ address: '203.0.113.9' }),
    line({ address: '10.0.0.1', path: '/a' }),
    line({ path: '/robots.txt', status: 503 }),
  ];
  const report = await read(log.join(''), {
    ranges: RANGES,
    robots: snapshotOf('User-agent: *\nDisallow: /r\nDisallow: /private'),
  });
  expect(report.crawlers).toMatchObject([
    { requests: 3, disallowed: 1, rules: [], robotsTxt: { statuses: { 503: 1 } } },
  ]);
  expect(answersOf(report).map(({ answer }) => answer)).toEqual([
    '1 bot came, led by GPTBot (ChatGPT) with 2 requests',
    'No crawler did',
    'None did',
    '1 of 1 crawler fetched robots.txt',
    '1 request verified, 1 from impostors, 1 not checked',
  ]);
});

test('requests are judged by the file of their time, where the history covers it', async () => {
  const history = [
    snapshotOf('', { fetchedAt: Date.UTC(2026, 10, 1) }),
    snapshotOf(FILE, { fetchedAt: Date.UTC(2026, 11, 1) }),
  ];
  const log = ['01/Oct', '15/Nov', '01/Dec', '10/Dec'].map((day) => line({ time: `${day}/2026:10:00:00` }));
  const report = await read(log.join(''), { history });
  expect([
    report.judgedByHistory,
    report.crawlers[0].rules[0].samples.map((sample) => sample.slice(0, 10)),
  ]).toEqual([3, ['2026-10-01', '2026-12-10']]);
  expect(answersOf(report)[1].notes[0]).toContain('1 request is from before the watched history');
});

test('Crawl-delay is measured whatever the order of the lines', async () => {
  const log = ['20', '00', '09', '05', '20'].map((second) => line({ time: `01/Dec/2026:10:00:${second}` }));
  expect((await read(log.join(''))).crawlers[0].delay).toEqual({ seconds: 5, sooner: 2 });
});

test('a draft is weighed in what it saves and what it costs', async () => {
  const log = [
    line({ path: '/a' }),
    line({ path: '/a', time: '16/Dec/2026:10:00:00' }),
    ...['/a', '/a', '/ab', '/b'].map((path) => line({ path, agent: 'Googlebot/2.1' })),
  ];
  expect(answersOf(await read(log.join(''), { draft: snapshotOf(`${FILE}\nDisallow: /a`) }))[5].answer).toBe(
    'This saves 4 requests and 400 bytes a month from GPTBot (ChatGPT), and costs Googlebot 2 URLs that it visits',
  );
});

test('a top list stays bounded, keeps what is frequent, and says that it is approximate', () => {
  const top = new TopCounts();
  top.add('/often', 5);
  for (let index = 0; index < MOST_PATHS; index++) top.add(`/${index}`, 1);
  expect([top.isExact, top.counts.size < MOST_PATHS, top.counts.get('/often')]).toEqual([false, true, 5]);
});

test('published ranges are fetched, and a list that fails or is empty convicts nobody', async () => {
  const site = await serve({
    '/a.json':
      '{"creationTime": "2026-12-01T10:00:00", "prefixes": [{"ipv4Prefix": "192.0.2.0/24"}, {"ipv6Prefix": "2001:db8::/32"}]}',
    '/b.json': '{"prefixes": []}',
  });
  onTestFinished(site.close);
  const lists = Object.entries({ a: ['GPTBot', 'CCBot'], b: ['bingbot'], c: ['CCBot'] }).map(
    ([name, tokens]) => ({ url: site.url(`/${name}.json`), tokens }),
  );
  const { ranges, problems } = await fetchRanges(lists, {
    transport: createNodeTransport(resolveName),
    clock: systemClock,
  });
  expect([[...ranges], problems.length]).toEqual([[['GPTBot', ['192.0.2.0/24', '2001:db8::/32']]], 2]);
});

test('the command reads several files, asks for a host, and says when it cannot answer', async () => {
  const at = scratchFolder({
    file: FILE,
    a: `a.example ${line()}`,
    b: gzipSync(`b.example ${line()}a.example ${line()}`),
    common: line().split(' "-"')[0],
    'gptbot.json': '["203.0.113.0/24"]',
  });
  const logs = (...args) => runFaked(['logs', '--robots', at('file'), ...args]);
  expect(await logs(at('a'), at('b'))).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('a.example and b.example'),
  });
  const { code, stdout } = await logs(
    at('a'),
    at('b'),
    '--host',
    'a.example',
    '--ranges',
    at('gptbot.json'),
    '--json',
  );
  expect([code, JSON.parse(stdout)]).toMatchObject([
    0,
    {
      formatVersion: 1,
      lines: 3,
      unread: 0,
      otherHosts: 1,
      crawlers: [{ requests: 2, identity: { impostor: { requests: 2 } } }],
    },
  ]);
  expect(await logs(at('common'))).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('no User-Agent'),
  });
  expect((await logs(at('a'), '--csv')).stdout).toContain('GPTBot,ai-training,1,100,1,');
});

test('any text gives a report whose lines add up, and whose page holds no markup of the log’s', async () => {
  const pieces = [
    '\n',
    '\n',
    line(),
    '192.0.2.1 - - [',
    '] "GET /',
    '" 200 ',
    '"',
    '\\',
    ' "-" "',
    'GPTBot',
    '<b>',
    '#Fields: cs-uri-stem cs(User-Agent) time cs-host\n',
    'url,ua,count,host\n',
    '{"request":',
    '{"ua":"bot","url":"/","ts":',
    '}',
    'null',
    ',',
    '\t',
    ' ',
    '/',
    '%',
    '-1',
    '1e99',
    '__proto__',
    'http://',
  ];
  const property = fc.asyncProperty(
    fc.array(fc.oneof(fc.constantFrom(...pieces), fc.constantFrom(...pieces), fc.string({ maxLength: 3 })), {
      maxLength: 40,
      size: 'max',
    }),
    async (parts) => {
      const report = await read(`\n\n\n\n${parts.join('')}`, { ranges: RANGES, draft: snapshotOf('') });
      const { lines, unread, visitors, withoutUserAgent, botLines, problems } = report;
      expect([unread + visitors + withoutUserAgent + botLines, problems]).toEqual([lines, []]);
      expect(logAsHtml(report, NOW)).not.toMatch(/<b>|NaN/);
    },
  );
  await fc.assert(property, { seed: 9309, numRuns: 2000 });
});
