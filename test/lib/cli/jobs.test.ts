import { describe, expect, test } from 'vitest';
import { page, redirect } from '../../../scripts/support/site.ts';
import { runFaked, scratchFolder } from '../../support/command.ts';
import { fakeNetwork, ORIGIN } from '../../support/fakes.ts';
import { article, searchConsoleZip, zipOf } from '../../support/pages.ts';

const NOINDEX = '<meta name="robots" content="noindex">';
const canonical = (path) => `<link rel="canonical" href="${ORIGIN}${path}">`;
const onSite = (routes) =>
  Object.fromEntries(Object.entries(routes).map(([path, answer]) => [ORIGIN + path, answer]));

describe('a migration', () => {
  const OUTCOMES = ['arrives', 'several_hops', 'not_permanent', 'wrong_page', 'no_redirect', 'not_indexable'];
  const MAP = `Old,New,Clicks\n${OUTCOMES.map((name, at) => `/${name},/${name === 'not_indexable' ? 'hidden' : 'new'},${60 - 10 * at}`).join('\n')}`;

  test.each([
    ['arrives', '/a', '/grün', '/a /grün'],
    ['arrives', '/a?utm_source=x', '/new', '/a /new'],
    ['arrives', '/p.php?id=new', '/new', '/p.php id=:id /:id 301'],
    ['no_redirect', '/p.php?id=new&b=1', '/new', '/p.php id=:id /:id 301'],
    ['no_redirect', '/p.php?id=6', '/new', '/p.php id=5 /new'],
    ['disallowed', '/closed', '/new', '/closed /new'],
    ['dead_end', '/a', '/new', '/a /b\n/b /a'],
    ['not_indexable', '/a', '/copy', '/a /copy'],
  ])('is %s from %s to %s on Netlify', async (outcome, from, to, _redirects) => {
    const at = scratchFolder({
      'index.html': article('home').body,
      'new.html': article('new').body,
      'grün.html': article('green').body,
      'copy.html': article('new', [], canonical('/new')).body,
      'robots.txt': 'User-agent: *\nDisallow: /closed',
      _redirects,
      'map.csv': `Old,New\n${from},${to}`,
    });
    const { stdout, code } = await runFaked([
      'inspect',
      at(),
      '--as',
      ORIGIN,
      '--urls',
      at('map.csv'),
      '--to',
      'New',
      '--json',
    ]);
    expect([JSON.parse(stdout).reports[0].move.outcome, code]).toEqual([
      outcome,
      outcome === 'arrives' ? 0 : 1,
    ]);
  });

  test('is tried on a build, and ranked by clicks', async () => {
    const at = scratchFolder({
      'index.html': article('home').body,
      'new.html': article('new').body,
      'hidden.html': article('hidden', [], NOINDEX).body,
      _redirects:
        '/arrives /new\n/several_hops /arrives\n/not_permanent /new 302\n/wrong_page /\n/not_indexable /hidden',
      'map.csv': MAP,
    });
    const inspect = (...flags) =>
      runFaked(['inspect', at(), '--as', ORIGIN, '--urls', at('map.csv'), '--to', 'New', ...flags]);
    const [json, text] = [await inspect('--json'), await inspect()];
    expect([JSON.parse(json.stdout).reports.map(({ move }) => move.outcome), json.code, json.sent]).toEqual([
      OUTCOMES,
      1,
      [],
    ]);
    expect(text.stdout).toMatch(
      /^1 of 6 old URLs arrives at the right page in one permanent hop.\n {2}That is 60 clicks, 29%[\s\S]*not by a permanent[\s\S]*another page[\s\S]*several hops/,
    );
  });
});

test('a report’s page lists the redirects that led to it', async () => {
  const { stdout } = await runFaked(['inspect', `${ORIGIN}/a`, '--json'], {
    site: onSite({ '/a': redirect('/b', 302), '/b': redirect('/c'), '/c': article('c') }),
  });
  expect(JSON.parse(stdout).reports[0].page.redirects).toEqual([
    { url: `${ORIGIN}/a`, status: 302, location: `${ORIGIN}/b` },
    { url: `${ORIGIN}/b`, status: 301, location: `${ORIGIN}/c` },
  ]);
});

test('an interrupted move speaks only of the URLs that it has checked', async () => {
  const [stop, names] = [new AbortController(), [...'abcdefghijkl']];
  const rows = names.map((name, at) => `${ORIGIN}/${name},${ORIGIN}/new,${100 - at}`);
  const { stdout, code } = await runFaked(
    ['inspect', '--urls', scratchFolder({ map: `Old,New,Clicks\n${rows.join('\n')}` })('map'), '--to', 'New'],
    {
      signal: stop.signal,
      site: onSite({
        ...Object.fromEntries(names.map((name) => [`/${name}`, redirect('/new')])),
        '/l': () => stop.abort() ?? redirect('/new'),
        '/new': article('new'),
      }),
    },
  );
  expect(code).toBe(130);
  expect(stdout).toMatch(/^\d+ of 12 old URLs arrive.*\n.*100% of those checked\..* not checked\./);
});

test('a move names the canonical that takes a new page’s place', async () => {
  const map = scratchFolder({ map: `Old,New\n${ORIGIN}/a,${ORIGIN}/new` })('map');
  const { stdout } = await runFaked(['inspect', '--urls', map, '--to', 'New'], {
    site: onSite({ '/a': redirect('/new'), '/new': article('new', [], canonical('/b')), '/b': article('b') }),
  });
  expect(stdout).toContain(`Its canonical is another URL: ${ORIGIN}/b`);
});

test.each([
  ['map', 'clicks'],
  ['clicks', 'map'],
])('a second list brings a map its clicks, and adds no URL (%s first)', async (first, second) => {
  const at = scratchFolder({
    map: `Old,New\n${ORIGIN}/a,${ORIGIN}/new\n${ORIGIN}/b,${ORIGIN}/new`,
    clicks: `Page,Clicks\n${ORIGIN}/a,10\n${ORIGIN}/b,30\n${ORIGIN}/other,500`,
  });
  const { stdout, stderr } = await runFaked(
    ['inspect', '--urls', at(first), '--urls', at(second), '--to', 'New'],
    {
      site: onSite({ '/a': redirect('/new'), '/b': { status: 404 }, '/new': article('new') }),
    },
  );
  expect(stdout).toMatch(/^1 of 2 old URLs arrives.*\n {2}That is 10 clicks, 25%/);
  expect(stderr).toContain('1 URL of the other lists is not in the map');
});

describe('Search Console', () => {
  const [DUPLICATE, OVERRULED] = [
    'Duplicate without user-selected canonical',
    'Duplicate, Google chose different canonical than user',
  ];
  test.each([
    [DUPLICATE, 'fixed', article('a', [], canonical('/b'))],
    [DUPLICATE, 'fixed', redirect('/b')],
    [DUPLICATE, 'still_so', article('a')],
    ['Duplikat – vom Nutzer nicht als kanonisch festgelegt', 'still_so', article('a')],
    [OVERRULED, 'not_visible', article('a', [], canonical('/a'))],
    [OVERRULED, 'fixed', article('a', [], canonical('/b'))],
    ['Alternate page with proper canonical tag', 'still_so', article('a', [], canonical('/b'))],
    ['Soft 404', 'fixed', { status: 404 }],
    ['Soft 404', 'still_so', page('<h1>Page not found</h1>')],
    ['Indexed, though blocked by robots.txt', 'fixed', article('a', [], NOINDEX)],
    ['Blocked by robots.txt', 'fixed', article('a')],
    ['Server error (5xx)', 'fixed', { status: 410 }],
    ['Server error (5xx)', 'still_so', { status: 500 }],
    ['Server error (5xx)', 'still_so', { status: 502 }],
    ['Not found (404)', 'still_so', { status: 404 }],
    ['Not found (404)', 'fixed', redirect('/b')],
    ['Page with redirect', 'still_so', redirect('/b')],
    ['Blocked due to access forbidden (403)', 'not_visible', article('a')],
    ['Crawled - currently not indexed', 'not_visible', article('a')],
  ])('“%s” is %s (%#)', async (reason, state, answer) => {
    const zip = scratchFolder({ zip: searchConsoleZip(reason, [`${ORIGIN}/a`]) })('zip');
    const { stdout } = await runFaked(['inspect', '--urls', zip, '--json'], {
      site: onSite({ '/a': answer, '/b': article('b') }),
    });
    expect(JSON.parse(stdout).reports[0].google.state).toBe(state);
  });

  test('several zips, as a shell spells out *.zip, are joined with the clicks of a performance export', async () => {
    const at = scratchFolder({
      'soft.zip': searchConsoleZip('Soft 404', [`${ORIGIN}/a`]),
      'gone.zip': searchConsoleZip('Not found (404)', [`${ORIGIN}/b`]),
      'clicks.zip': zipOf({ 'Pages.csv': `Top pages,Clicks\n${ORIGIN}/a,5\n${ORIGIN}/b,70` }),
    });
    const inspect = (...flags) =>
      runFaked(['inspect', '--urls', at('soft.zip'), at('gone.zip'), at('clicks.zip'), ...flags], {
        site: onSite({ '/a': { status: 404 }, '/b': { status: 404 } }),
      });
    expect((await inspect('--csv')).stderr).toContain(
      'still so, 1 URL, 70 clicks; fixed since, 1 URL, 5 clicks',
    );
    expect((await inspect('--failures')).stdout).toContain(
      'Fixed since. Google: Soft 404. Now: It answers 404.',
    );
    expect((await inspect()).stdout).toMatch(
      /^All 2 pages cannot be indexed[\s\S]*Still so.*1 URL, 70 clicks[\s\S]*Fixed since.*1 URL, 5 clicks/,
    );
  });

  test.each([
    ['/b?from=a', 'Still so, and rightly', article('b', [], canonical('/b'))],
    ['/a', 'Still so, and rightly', redirect('/b')],
    ['/a', 'Still so', article('a', [], canonical('/b'))],
    ['/a', 'Still so', redirect('/b', 302)],
    ['/a', 'Still so', redirect('/')],
    ['/a', 'Still so', redirect('/gone')],
  ])('%s, which gives its place to another URL, is “%s” (%#)', async (path, group, answer) => {
    const reason = answer.body ? 'Alternate page with proper canonical tag' : 'Page with redirect';
    const zip = scratchFolder({ zip: searchConsoleZip(reason, [ORIGIN + path]) })('zip');
    const { stdout } = await runFaked(['inspect', '--urls', zip], {
      site: onSite({ '/': article('home'), '/b': article('b'), [path]: answer }),
    });
    expect(stdout).toContain(`${group} (`);
    expect(stdout).toMatch(
      group === 'Still so' ? /^The one page/ : /^No URL of the list needs to be indexed/,
    );
  });

  test.each([
    ['Blocked by robots.txt', '/cart', 0, 'Still so, and rightly'],
    ['Blocked by robots.txt', '/cart', 5, 'Still so'],
    ['Blocked by robots.txt', '/cartoons', 0, 'Still so'],
    ['Indexed, though blocked by robots.txt', '/cart', 0, 'Still so'],
  ])('“%s” for %s with %i clicks is “%s”', async (reason, path, clicks, group) => {
    const at = scratchFolder({
      zip: searchConsoleZip(reason, [ORIGIN + path]),
      clicks: `Page,Clicks\n${ORIGIN + path},${clicks}`,
    });
    const { stdout } = await runFaked(['inspect', '--urls', at('zip'), '--urls', at('clicks')], {
      site: onSite({ '/robots.txt': 'User-agent: *\nDisallow: /cart' }),
    });
    expect([stdout.includes(`${group} (`), stdout.includes('Remove the rule')]).toEqual([
      true,
      group === 'Still so',
    ]);
  });
});

test.each([
  ['503 on every path', { status: 503 }, 'refused'],
  [
    'a dropped connection',
    () => Promise.reject(Object.assign(new Error('reset'), { code: 'ECONNRESET' })),
    'refused',
  ],
  ['“Access denied” with 200', page('Access denied'), 'other_page'],
])('the firewall test gives no all-clear for %s', async (_, answer, result) => {
  const [open, closed] = [
    fakeNetwork(onSite({ '/robots.txt': '', '/a': article('a') })),
    fakeNetwork(onSite({ '/robots.txt': answer, '/a': answer })),
  ];
  const transport = (hop) =>
    (/GPTBot|Claude|Perplexity/.test(hop.headers['user-agent']) ? closed : open).transport(hop);
  const { stdout } = await runFaked(['inspect', `${ORIGIN}/a`, '--as-crawler', '--json'], {
    network: { ...open, transport },
  });
  const results = Object.fromEntries(
    JSON.parse(stdout).reports[0].ai.products.map(({ name, evidence }) => [
      name,
      evidence.search.firewall[0]?.result,
    ]),
  );
  expect(results).toMatchObject({ ChatGPT: 'let_in', Claude: result, Perplexity: result, Alexa: 'let_in' });
  const text = await runFaked(['inspect', `${ORIGIN}/a`, '--as-crawler'], {
    network: { ...open, transport },
  });
  expect(text.stdout).toContain(
    'may use this page. But the site may turn away ChatGPT, Claude and Perplexity.',
  );
});

describe('asked as a crawler', () => {
  /** `answerFor` gives the routes for a User-Agent. */
  function inspect(answerFor, ...args) {
    const transport = (hop) =>
      fakeNetwork(onSite({ '/robots.txt': '', ...answerFor(hop.headers['user-agent']) })).transport(hop);
    return runFaked(['inspect', ...args, '--as-crawler'], { network: { ...fakeNetwork({}), transport } });
  }
  const isGoogle = (agent) => /Googlebot/.test(agent);

  test('a refusal at the end of a redirect counts with --follow', async () => {
    const routes = (agent) => ({
      '/a': redirect('/b'),
      '/b': isGoogle(agent) ? { status: 403 } : article('b'),
    });
    expect((await inspect(routes, `${ORIGIN}/a`, '--follow')).stdout).toMatch(
      /at risk +Googlebot[\s\S]*\[crawler_refused\]/,
    );
  });

  test.each([
    [
      'a session id',
      false,
      (agent) => ({ '/a': redirect(`/b?sid=${agent.length}`), [`/b?sid=${agent.length}`]: article('b') }),
    ],
    ['an error page with a session id', false, (agent) => ({ '/a': redirect(`/gone?sid=${agent.length}`) })],
    [
      'a mobile site',
      false,
      (agent) => ({ '/a': isGoogle(agent) ? redirect('/m') : article('a'), '/m': article('a') }),
    ],
    [
      'a server that answers nobody',
      false,
      () => ({
        '/robots.txt': () => Promise.reject(Object.assign(new Error('reset'), { code: 'ECONNRESET' })),
      }),
    ],
    [
      'a redirect to another text',
      true,
      (agent) => ({
        '/a': isGoogle(agent) ? redirect('/b') : article('a'),
        '/b': page('<p>No bots here, please.</p>'),
      }),
    ],
  ])('%s is a refusal: %s', async (_, isRefusal, routes) => {
    const { stdout } = await inspect(routes, `${ORIGIN}/a`);
    expect([stdout.includes('turn away'), stdout.includes('crawler_gets_other_page')]).toEqual([
      isRefusal,
      isRefusal,
    ]);
  });
});

test('a site that answers 503 is unreachable, and neither changed nor unchanged', async () => {
  const at = scratchFolder({ list: 'example.com' });
  const check = (answer) =>
    runFaked(['sites', at('list'), '--state', at('state')], { site: onSite({ '/robots.txt': answer }) });
  await check('User-agent: *\nDisallow: /a');
  expect((await check({ status: 503 })).stdout).toMatch(
    /^example.com is unreachable\..*Whether it has changed is not known/,
  );
});
