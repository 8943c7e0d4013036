// @vitest-environment happy-dom
import { cleanup, fireEvent, render, screen } from '@testing-library/preact';
import { afterEach, expect, test, vi } from 'vitest';
import { Popup } from '../../components/popup/Popup.tsx';
import { summarise } from '../../lib/report/summary.ts';
import { fakeSettings } from '../support/fake-client.ts';
import { answering, failing, inputOf, ORIGIN, pageWith, snapshotOf, utf16 } from '../support/fakes.ts';

afterEach(cleanup);

const entryOf = (snapshot) => ({ snapshot, lastGood: null, failures: 0 });

function open(
  snapshot,
  { url = `${ORIGIN}/page`, settings = {}, cached = null, summary = null, ...overrides } = {},
) {
  const client = {
    settings: fakeSettings(settings),

    cached: async () => cached,
    snapshot: vi.fn(async () => entryOf(snapshot)),
    document: async () => pageWith().document,
    outlinedLabels: async () => [],
    hasUnseenChange: async () => false,
    openOptions() {},
    ...overrides,
  };
  render(
    <Popup
      client={client}
      start={{ tab: { id: 1, url, isPrivate: false, response: null }, summary }}
      initialSettings={client.settings.current}
    />,
  );
  return client;
}

const tab = async (name) => fireEvent.click(await screen.findByRole('tab', { name }));
const heading = (name) => screen.findByRole('heading', { name });

test.each([
  [answering(404), /has no robots.txt/],
  [answering(403), /was refused \(403\)/],
  [answering(429), /limiting requests/],
  [answering(502), /server error \(502\)/],
  [failing('timeout'), /timed out/],
  [failing('offline'), /You are offline/],
  [failing('no_permission'), /No permission/],
  [snapshotOf('<html>Hello'), /web page in place of/],
  [snapshotOf(utf16('User-agent: *')), /saved as UTF-16/],
  [snapshotOf('#\n'.repeat(300_000)), /over 500 KiB/],
])('each way that a fetch can go has its own explanation (%#)', async (snapshot, words) => {
  open(snapshot);
  await screen.findByRole('tablist');
  expect(document.querySelector('.verdict').textContent).toMatch(words);
});

test('no file is shown where there is none', async () => {
  open(answering(404));
  await tab('File');
  expect(screen.queryByRole('region', { name: 'robots.txt' })).toBeNull();
});

test('the worker’s verdict shows before the file has arrived', async () => {
  open(null, {
    summary: summarise(inputOf('User-agent: *\nDisallow: /')),
    snapshot: () => new Promise(() => {}),
  });
  expect(await heading('Blocked for Googlebot')).toBeTruthy();
});

test('what is cached shows at once, and is revalidated past five minutes', async () => {
  const snapshot = vi.fn(() => new Promise(() => {}));
  open(null, { cached: entryOf(snapshotOf('User-agent: *\nDisallow: /')), snapshot });
  await heading('Blocked for Googlebot');
  expect(snapshot).toHaveBeenCalledWith(expect.objectContaining({ maxAgeMs: 300_000, force: false }));
});

test('a typed path is judged without a fetch, and another site’s URL is not judged', async () => {
  const client = open(snapshotOf('User-agent: *\nDisallow: /cart'));
  await heading('Allowed for Googlebot');
  fireEvent.input(screen.getByLabelText('Path to try'), { target: { value: 'cart/1' } });
  await heading('Blocked for Googlebot');
  fireEvent.input(screen.getByLabelText('Path to try'), { target: { value: 'https://other.example/cart' } });
  await screen.findByText(/not on https:\/\/example.com/);
  expect(screen.queryByRole('heading', { name: /for Googlebot/ })).toBeNull();
  expect(client.snapshot).toHaveBeenCalledTimes(1);
});

test('a page that is not on the web, or is paused, is not fetched for', async () => {
  const internal = open(null, { url: 'about:blank' });
  await heading('This is not a web page');
  cleanup();
  const paused = open(answering(404), { settings: { pausedSites: ['example.com'] } });
  const resume = await screen.findByRole('button', { name: 'Resume' });
  expect([internal.snapshot.mock.calls, paused.snapshot.mock.calls]).toEqual([[], []]);
  fireEvent.click(resume);
  await heading('Allowed for Googlebot');
});

test('headers that were not seen are not called absent', async () => {
  open(snapshotOf(''));
  await tab('Page');
  await screen.findByText(/headers were not seen, and could hold a noindex/);
  expect(screen.getByText(/Headers not seen/)).toBeTruthy();
});

test('a finding is muted for the site, and unmuted', async () => {
  const client = open(snapshotOf('User-agent: GPTBot\nDisallow: /'));
  await tab('Findings 1');
  fireEvent.click(await screen.findByRole('button', { name: 'Mute on this site' }));
  await heading('Nothing to fix');
  expect(client.settings.current.mutedFindings).toEqual([
    { id: 'robots_blocks_ai_training', site: 'example.com' },
  ]);
  fireEvent.click(screen.getByRole('button', { name: /Unmute/ }));
  await screen.findByRole('tab', { name: 'Findings 1' });
});

test('a file from another host is said to be, and an AI crawler’s link marks its own group', async () => {
  const redirects = [{ url: `${ORIGIN}/robots.txt`, status: 301, location: 'https://cdn.example/r.txt' }];
  open(
    snapshotOf('User-agent: *\nAllow: /\nUser-agent: Bytespider\nDisallow: /', {
      url: redirects[0].location,
      redirects,
    }),
  );
  await screen.findByText(/robots.txt 200 from cdn.example/);
  await tab('AI');
  fireEvent(Object.assign(document.querySelector('.ai-use'), { open: true }), new Event('toggle'));
  fireEvent.click(await screen.findByTitle('Line 4'));
  expect(await screen.findByText('Group for Bytespider')).toBeTruthy();
});

test('under Retry-After, Refresh says why it does nothing, and outlines say that no link was judged', async () => {
  open(snapshotOf('', { status: 503, headers: [['retry-after', '600']], fetchedAt: Date.now() - 1000 }), {
    links: async () => [],
    outline: async () => {},
  });
  await tab('Page');
  fireEvent.click(screen.getByLabelText('Fetch robots.txt again'));
  expect((await screen.findByRole('alert')).textContent).toContain('Retry-After');
  fireEvent.click(screen.getByText('Outline links'));
  await screen.findByText(/no link was judged/);
});
