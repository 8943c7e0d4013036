// @vitest-environment happy-dom
import { cleanup, fireEvent, render, screen, waitFor } from '@testing-library/preact';
import { afterEach, expect, test, vi } from 'vitest';
import { Popup } from '../../components/popup/Popup.tsx';
import { summarise } from '../../lib/answers/report/summary.ts';
import { page } from '../../scripts/support/site.ts';
import { fakeSettings } from '../support/fake-client.ts';
import {
  answering,
  failing,
  fakeNetwork,
  inputOf,
  ORIGIN,
  pageWith,
  snapshotOf,
  utf16,
} from '../support/fakes.ts';

afterEach(cleanup);

const entryOf = (snapshot) => ({ snapshot, lastGood: null, failures: 0 });

function open(
  snapshot,
  {
    url = `${ORIGIN}/page`,
    settings = {},
    cached = null,
    summary = null,
    outlines = null,
    ...overrides
  } = {},
) {
  const client = {
    settings: fakeSettings(settings),
    cached: async () => cached,
    snapshot: vi.fn(async () => entryOf(snapshot)),
    network: fakeNetwork({ [url]: page() }),
    renderer: { whyNot: () => null },
    keepEvidence: vi.fn(async () => {}),
    onFetched: () => () => {},
    onAccessChanged: () => () => {},
    hasUnseenChange: async () => false,
    openOptions() {},
    ...overrides,
  };
  const tab = { id: 1, url, isPrivate: false, documentId: 'a', response: null };
  const popup = (change) => (
    <Popup
      client={client}
      opened={{ tab: { ...tab, ...change }, summary, outlines, document: pageWith().document }}
      initialSettings={client.settings.current}
    />
  );
  const { rerender } = render(popup());
  return { ...client, moveTab: (change) => rerender(popup(change)) };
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
  expect(await heading('Blocked by robots.txt, line 2')).toBeTruthy();
});

test('what is cached shows at once, and is revalidated past five minutes', async () => {
  const snapshot = vi.fn(() => new Promise(() => {}));
  open(null, { cached: entryOf(snapshotOf('User-agent: *\nDisallow: /')), snapshot });
  await heading('Blocked by robots.txt, line 2');
  expect(snapshot).toHaveBeenCalledWith({ origin: ORIGIN, isPrivate: false, tabId: 1, maxAgeMs: 300_000 });
});

test('a typed path is judged without a fetch, and another site’s URL is not judged', async () => {
  const client = open(snapshotOf('User-agent: *\nDisallow: /cart'));
  await heading('Google may crawl this URL');
  fireEvent.input(screen.getByLabelText('Path to try'), { target: { value: 'cart/1' } });
  await heading('Blocked by robots.txt, line 2');
  fireEvent.input(screen.getByLabelText('Path to try'), { target: { value: 'https://other.example/cart' } });
  await screen.findByText(/not on https:\/\/example.com/);
  expect(screen.queryByRole('heading', { name: /Google|Blocked/ })).toBeNull();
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
  await heading('Google may crawl this URL');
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
  fireEvent.click(await screen.findByText(/more products/));
  fireEvent.click(document.querySelector('[data-product=Doubao] .product-cell'));
  fireEvent.click(await screen.findByText(/line 4/i));
  expect(await screen.findByText('Group for Bytespider')).toBeTruthy();
});

test('outlines say when no link was judged', async () => {
  open(answering(503), { outlines: [] });
  await tab('Page');
  await screen.findByText(/no link was judged/);
});

test('opening it requests the page once without cookies, unless the page is disallowed', async () => {
  const allowed = open(snapshotOf(''));
  await waitFor(() => expect(allowed.keepEvidence).toHaveBeenCalledTimes(1));
  expect(allowed.network.sent.map(({ url, usesLogin }) => [url, usesLogin])).toEqual([
    [`${ORIGIN}/page`, undefined],
  ]);
  cleanup();
  const disallowed = open(snapshotOf('User-agent: *\nDisallow: /page'));
  await tab('File');
  disallowed.moveTab({ url: `${ORIGIN}/other` });
  await waitFor(() => expect(disallowed.keepEvidence).toHaveBeenCalledTimes(1));
  expect(disallowed.network.sent.map(({ url }) => url)).toEqual([`${ORIGIN}/other`]);
});

test('a typed path lapses when the tab moves on, and does not come back with it', async () => {
  const { moveTab } = open(snapshotOf(''));
  const field = await screen.findByLabelText('Path to try');
  fireEvent.input(field, { target: { value: '/typed' } });
  moveTab({ url: `${ORIGIN}/next` });
  moveTab({});
  await waitFor(() => expect(field.value).toBe('/page'));
});

test('the side panel’s button is there only where the browser has one', async () => {
  open(snapshotOf(''));
  await screen.findByRole('tablist');
  expect(screen.queryByLabelText('Keep open in the side panel')).toBeNull();
  cleanup();
  open(snapshotOf(''), { openSidePanel: async () => {} });
  await screen.findByLabelText('Keep open in the side panel');
});

test('the tabs leave Alt+Left to the browser', async () => {
  open(snapshotOf(''));
  const first = await screen.findByRole('tab', { name: 'Crawlers' });
  const isLeftAlone = (keys) => fireEvent.keyDown(first, { key: 'ArrowLeft', ...keys });
  expect([isLeftAlone({ altKey: true }), isLeftAlone({})]).toEqual([true, false]);
});
