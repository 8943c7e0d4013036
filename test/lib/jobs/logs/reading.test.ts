import { execFileSync } from 'node:child_process';
import { writeFile } from 'node:fs/promises';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { answersOf } from '../../../../lib/jobs/logs/answers.ts';
import { budgetOf } from '../../../../lib/jobs/logs/budget.ts';
import { readProxies, readRanges } from '../../../../lib/jobs/logs/ranges.ts';
import { readLogs } from '../../../../lib/jobs/logs/read-logs.ts';
import { timeReader } from '../../../../lib/jobs/logs/reading/time.ts';
import { runFaked, scratchFolder } from '../../../support/command.ts';
import { bytesOf, ORIGIN, snapshotOf } from '../../../support/fakes.ts';

const BOT = 'Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)';
const [IP, ISO, LOCAL] = ['192.0.2.1', '2026-12-14T09:15:00Z', '14/Dec/2026:09:15:00 +0000'];
const TARGET = '/a?sort=1';
const OPTIONS = {
  robots: snapshotOf('User-agent: *\nDisallow: /*?sort=1$'),
  ranges: new Map([
    ['Googlebot', ['192.0.2.0/24']],
    ['Claude-User', ['192.0.2.0/24']],
  ]),
};

const line = ({ address = IP, request = `GET ${TARGET}`, status = 200, agent = BOT, more = '' } = {}) =>
  `${address} - - [${LOCAL}] "${request} HTTP/1.1" ${status} 1200 "-" "${agent}"${more}`;
const readAll = (log, options, size = 1e6) => {
  const bytes = bytesOf(log);
  const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, at) =>
    bytes.subarray(at * size, (at + 1) * size),
  );
  return readLogs([{ name: 'log', chunks }], { ...OPTIONS, ...options });
};
const read = async (...args) => (await readAll(...args)).report;
const answerTo = (report, question) =>
  answersOf(report).find((each) => each.question.startsWith(question)).answer;

const RECORD = {
  time: ISO,
  remote_addr: IP,
  request_uri: TARGET,
  status: 200,
  body_bytes_sent: 1200,
  http_user_agent: BOT,
};
const json = JSON.stringify;

test.each([
  ['syslog', `Dec 14 09:15:00 web.example.net nginx[1]: ${line()}`],
  ['RFC 5424', `<190>1 ${ISO} web nginx 1 - - ${line()}`],
  ['Compose around JSON', `web-1  | ${json(RECORD)}`],
  ['Kubernetes', `${ISO} stdout F ${line()}`],
  ['journald', json({ MESSAGE: line(), _HOSTNAME: 'web' })],
  ['Docker around JSON', json({ log: `${json(RECORD)}\n`, time: '2020-01-01' })],
  ['a spreadsheet’s quotes', `"${line().replaceAll('"', '""')}"`],
  ['an array on one line', json([RECORD])],
  ['an indented array', json([{ ...RECORD, note: '}"{' }], null, 2)],
  ['an array under a name', json({ records: [{ properties: RECORD }] })],
  [
    'Elastic',
    json({
      '@timestamp': ISO,
      source: { ip: IP },
      url: { path: '/a', query: 'sort=1' },
      http: { response: { status_code: 200, body: { bytes: 1200 } } },
      user_agent: { original: BOT },
      log: { file: { path: '/var/log/a' } },
    }),
  ],
  [
    'headers by name',
    json({
      timestamp: Date.parse(ISO),
      status: 200,
      bytes: 1200,
      httpRequest: { clientIp: IP, uri: '/a', args: 'sort=1', headers: [{ name: 'User-Agent', value: BOT }] },
    }),
  ],
  [
    'Akamai',
    json({
      reqTimeSec: '1797239700',
      cliIP: IP,
      reqPath: 'a',
      queryStr: 'sort=1',
      statusCode: '200',
      bytes: '1200',
      UA: encodeURIComponent(BOT),
    }),
  ],
  ['logfmt', `time=${ISO} ip=${IP} path="${TARGET}" status=200 bytes=1200 user_agent="${BOT}"`],
  [
    'a host before the path',
    `sep=,\nA title,,\nTime,IP,URL,Status,Bytes,User Agent\nTotal,,,,1200,\n14.12.2026 09:15,${IP}:4,example.com${TARGET},200,"1.200","${BOT}"`,
  ],
  [
    'HAProxy',
    `${IP}:1 [14/Dec/2026:09:15:00.000] w a/b 0/0/1/1/1 200 1200 - - ---- 1/1/0/0/0 0/0 {example.com|${BOT}} "GET ${TARGET} HTTP/1.1"`,
  ],
  [
    'Envoy',
    `[${ISO}] "GET ${TARGET} HTTP/1.1" 200 - 0 1200 1 1 "${IP}" "${BOT}" "id" "example.com" "10.0.0.1:80"`,
  ],
  [
    'an nginx format',
    `${ISO} | ${BOT} | ${IP} | ${TARGET} | 200 | 1200`,
    `log_format x '$time_iso8601 | $http_user_agent | ' '$remote_addr | $uri$is_args$args | $status | $bytes_sent';`,
  ],
  [
    'an Apache format',
    `200 1200 [${LOCAL}] ${TARGET} "${BOT}" ${IP}`,
    'LogFormat "%>s %b %t %U%q \\"%{User-Agent}i\\" %a" mine',
  ],
  [
    'picked columns',
    `1200;${TARGET};200;"${BOT}";${IP};${ISO}`,
    {
      separator: ';',
      columns: { bytes: '1', request: '2', status: '3', userAgent: '4', address: '5', time: '6' },
    },
  ],
])('%s gives the same request, however it is cut', async (_, log, format) => {
  expect(await read(log, { format }, 7)).toMatchObject({
    lines: 1,
    doubts: [],
    from: Date.parse(ISO),
    crawlers: [
      {
        token: 'Googlebot',
        bytes: 1200,
        disallowed: 1,
        statuses: { 200: 1 },
        identity: { verified: { requests: 1 } },
      },
    ],
  });
});

test('a local date is read once its order is known', () => {
  const readTime = timeReader();
  const days = [
    '03/04/2026 10:00',
    '14/12/2026 10:00',
    '03/04/2026 10:00',
    '12/14/26 9:15 PM',
    '46370.5',
    'Dec 14, 2026 @ 09:15:00.000',
  ].map((text) => {
    const time = readTime(text);
    return time && new Date(time).toISOString().slice(5, 13);
  });
  expect(days).toEqual([null, '12-14T10', '04-03T10', '12-14T21', '12-14T12', '12-14T09']);
});

describe('whose address it is', () => {
  test.each([
    ['172.70.0.1', IP, 'verified'],
    ['10.0.0.1', `${IP}, 172.70.0.1`, 'verified'],
    ['130.211.0.1', `${IP}, 203.0.113.5`, 'verified'],
    ['172.70.0.1', '-', 'unchecked'],
    ['10.0.0.1', `${IP}, unknown`, 'unchecked'],
    ['23.45.10.9', IP, 'verified'],
    ['3.172.70.9', `${IP}:52114`, 'verified'],
    ['69.15.3.9', `2001:db8::1, ${IP}`, 'verified'],
    ['2600:2d00:1:1::5', `${IP}, 2001:db8::5`, 'verified'],
    ['10.0.0.1', `${IP}:51234, 10.0.0.2:40000`, 'verified'],
    ['23.45.10.9', '-', 'unchecked'],
    ['203.0.113.9', IP, 'unchecked'],
    ['10.0.0.1', `${IP}, 203.0.113.9`, 'unchecked'],
    ['203.0.113.9', '-', 'impostor'],
    ['203.0.113.9', '10.0.0.7:8080', 'impostor'],
    ['172.70.0.1', '203.0.113.9', 'impostor'],
  ])('%s, forwarded for %s, is %s', async (address, forwarded, identity) => {
    const { crawlers } = await read(line({ address, more: ` "${forwarded}"` }));
    expect(crawlers[0].identity[identity].requests).toBe(1);
  });

  test('a proxy that the user names is believed', async () => {
    const { crawlers } = await read(line({ address: '203.0.113.9', more: ` "${IP}"` }), {
      proxies: readProxies('198.51.100.1, 203.0.113.0/24'),
    });
    expect(crawlers[0].identity.verified.requests).toBe(1);
    expect(() => readProxies('203.0.113')).toThrow('no address');
  });

  test.each([`example.com|${IP}|Googlebot/2.1|https://example.org/`, `Googlebot/2.1||en-US,en|${IP}`])(
    'HAProxy’s {%s} is read',
    async (captured) => {
      const { crawlers } = await read(
        `10.0.0.1:4711 [14/Dec/2026:09:15:00.123] web app/one 0/0/1/2/3 200 512 - - ---- 1/1/0/0/0 0/0 {${captured}} "GET /a HTTP/1.1"`,
      );
      expect([crawlers[0].token, crawlers[0].identity.verified.requests]).toEqual(['Googlebot', 1]);
    },
  );

  test('HAProxy’s port is no part of an IPv6 address', async () => {
    const { crawlers } = await read(
      `::ffff:${IP}:51234 [14/Dec/2026:09:15:00.123] web app/one 0/0/1/2/3 200 512 - - ---- 1/1/0/0/0 0/0 {Googlebot/2.1} "GET /a HTTP/1.1"`,
    );
    expect(crawlers[0].identity.verified.requests).toBe(1);
  });

  test.each([
    'WhatsApp/2.23 A',
    'Claude-User (claude-code/2.1)',
    'facebookexternalhit/1.1 Facebot Twitterbot/1.0',
  ])('%s is no impostor, and its address is not shown', async (agent) => {
    const report = await read(line({ address: '198.51.100.7', agent }));
    expect(report.crawlers[0].identity.unchecked.requests).toBe(1);
    expect(json(report)).not.toContain('198.51');
  });

  test('only the list is taken from a page that holds one', () => {
    const page =
      '<p>You are 198.51.100.7</p><pre>{&quot;ipv4Prefix&quot;: &quot;192.0.2.1&quot;}, {"ip_prefix": "192.0.2.8/29"}</pre>';
    expect(readRanges(bytesOf(page))).toEqual(['192.0.2.1/32', '192.0.2.8/29']);
  });
});

describe('no false all-clear', () => {
  const allowed = line({ request: 'GET /b' });
  const changed = Uint8Array.from(gzipSync(line(), { level: 0 }), (byte, at) =>
    at === 30 ? byte ^ 1 : byte,
  );

  test.each([
    ['odd_paths', json({ ...RECORD, request_uri: 'products#show' })],
    ['unread', `${allowed}\nsomething else`],
    ['other_host', `example.org ${allowed}`],
    ['no_user_agents', [allowed, line({ agent: '-' }), line({ agent: '-' })].join('\n')],
    ['damaged', Buffer.concat([gzipSync(`${allowed}\n`), changed.with(70, 120), gzipSync('\n')])],
  ])('%s', async (id, log) => {
    const report = await read(log, { robots: snapshotOf('') });
    expect(report.doubts[0].id).toBe(id);
    expect(answerTo(report, 'Who fetches')).toMatch(/^Not known: /);
  });

  test('whole gzip members with padding raise no doubt', async () => {
    const members = Buffer.concat([
      gzipSync(`${allowed}\n`),
      gzipSync(`${allowed}\n`.repeat(5000), { level: 0 }),
      Buffer.alloc(40_000),
    ]);
    expect(await read(members, {}, 5000)).toMatchObject({ lines: 5001, problems: [] });
  });

  test('an absent size is unknown', async () => {
    const report = await read(json({ ...RECORD, body_bytes_sent: undefined }));
    expect([report.crawlers[0].bytes, answersOf(report)[0].table.rows[0][3]]).toEqual([null, 'size unknown']);
  });

  test('probes make no second site, and a subrequest no second request', async () => {
    const log = [
      line({ request: 'GET http://other.example/?sort=1', status: 404, agent: 'curl/8' }),
      line({ request: 'CONNECT judge.example:443', status: 405, agent: 'curl/8' }),
      `example.com ${line()}`,
      `spam.example ${line({ status: 444, agent: 'curl/8', request: 'GET /' })}`,
      json({ ...RECORD, WorkerSubrequest: true }),
    ];
    expect(await read(log.join('\n'))).toMatchObject({
      hosts: { 'example.com': 1 },
      lines: 4,
      subrequests: 1,
      doubts: [],
    });
    expect(Object.keys((await read(log.join('\n'))).hosts)).toHaveLength(1);
  });
});

test('failing URLs are listed by requests, and scanners’ are not', async () => {
  const failing = (path, status, agent) => line({ request: `GET ${path}`, status, agent });
  const log = [
    failing('/old', 301),
    failing('/gone', 404),
    failing('/gone', 404, 'GPTBot/1'),
    failing('/same', 304),
    failing('/.env', 404, 'TeaScanBot/1'),
  ];
  const report = await read(log.join('\n'));
  expect(report.failures).toEqual([
    { path: '/gone', status: 404, requests: 2, tokens: ['Googlebot', 'GPTBot'] },
    { path: '/old', status: 301, requests: 1, tokens: ['Googlebot'] },
  ]);
  expect(answerTo(report, 'Which URLs')).toBe('Of 4 requests, 2 got an error and 1 a redirect');
});

test('beside a check, it tells which pages Googlebot misses and where its requests go', async () => {
  const log = await readAll(
    ['/a', '/hidden', '/hidden', '/a?sort=up', '/logo.png', '/robots.txt']
      .map((path) => line({ request: `GET ${path}` }))
      .join('\n'),
    { keepsPaths: true },
  );
  const pages = Object.entries({ '/a': 'page', '/b': 'page', '/hidden': 'kept_out' }).map(([path, role]) => ({
    url: ORIGIN + path,
    role,
    diagnosis: { status: role === 'page' ? 'indexable' : 'excluded' },
  }));
  const [roles, , parameters, kinds, missed] = budgetOf(log, {
    origin: ORIGIN,
    name: 'the check',
    checkedAt: Date.UTC(2026, 11, 30),
    pages,
  });
  expect([roles.answer, roles.notes, roles.table.rows[0]]).toEqual([
    '20% of its 5 requests went to pages that can be indexed',
    ['This rests on the check, of 2026-12-30.'],
    ['URLs that are kept out', 2, '40%', 1],
  ]);
  expect([parameters.table.rows, kinds.table.rows[1], missed.table.rows]).toEqual([
    [['sort', 1, '20%', 1]],
    ['Images', 1, '20%', 1],
    [['/b']],
  ]);
});

test('a named pipe loses no line, and without --robots nothing is judged', async () => {
  const pipe = scratchFolder()('pipe');
  execFileSync('mkfifo', [pipe]);
  const [{ code, stdout }] = await Promise.all([
    runFaked(['logs', pipe]),
    writeFile(pipe, `${line()}\n`.repeat(5000)),
  ]);
  expect([code, stdout]).toEqual([
    0,
    expect.stringMatching(/^5,000 lines[\s\S]*Not judged: no robots.txt was given/),
  ]);
});
