// @vitest-environment happy-dom
import { cleanup, fireEvent, render, screen, waitFor } from '@testing-library/preact';
import { afterEach, expect, test } from 'vitest';
import { Options } from '../../components/options/Options.tsx';
import { fakeSettings } from '../support/fake-client.ts';

afterEach(cleanup);

async function open(initial) {
  const settings = fakeSettings(initial);
  render(
    <Options
      client={{ settings, hasAccess: async () => true, shortcut: async () => null }}
      isFirstUse={false}
    />,
  );
  await screen.findByRole('heading', { name: 'Crawlers' });
  return settings;
}

const type = (label, value) => fireEvent.input(screen.getByLabelText(label), { target: { value } });
const click = (name) => fireEvent.click(screen.getByText(name, { selector: 'button' }));
const alert = async () => (await screen.findByRole('alert')).textContent;
const box = (token) => document.querySelector(`input[value="${token}"]`);

test('search narrows the list by name, operator or purpose', async () => {
  await open();
  type('Search', 'openai');
  expect([...document.querySelectorAll('.choices input')].map(({ value }) => value)).toEqual([
    'GPTBot',
    'OAI-SearchBot',
    'ChatGPT-User',
    'OAI-AdsBot',
    'ChatGPT Agent',
    'OpenAI',
  ]);
});

test('unticking the primary passes its role on, and the last crawler stays', async () => {
  const settings = await open({ crawlers: ['Googlebot', 'CCBot'] });
  fireEvent.click(box('Googlebot'));
  await waitFor(() => expect(settings.current).toMatchObject({ crawlers: ['CCBot'], primary: 'CCBot' }));
  fireEvent.click(box('CCBot'));
  expect(await alert()).toContain('At least one crawler');
  expect(box('CCBot').checked).toBe(true);
});

test('a pasted User-Agent becomes a crawler, which a preset then keeps', async () => {
  const settings = await open();
  type('Name or User-Agent', 'Mozilla/5.0 (compatible; TeaBot/2.0; +https://example.com)');
  type('Fallback names', 'googlebot');
  click('Add crawler');
  await screen.findByText('Added TeaBot.');
  click('SEO');
  await waitFor(() =>
    expect(settings.current.crawlers).toEqual(expect.arrayContaining(['AhrefsBot', 'TeaBot'])),
  );
  expect(settings.current.crawlers).not.toContain('GPTBot');
  expect(settings.current.customCrawlers).toEqual([
    {
      token: 'TeaBot',
      fallbackTokens: ['Googlebot'],
      reading: 'rfc9309',
      userAgent: 'Mozilla/5.0 (compatible; TeaBot/2.0; +https://example.com)',
    },
  ]);
});

test('a browser’s User-Agent is refused with the reason, and stays in the field', async () => {
  await open();
  type('Name or User-Agent', 'Mozilla/5.0 Firefox/140.0');
  click('Add crawler');
  expect(await alert()).toContain('names no crawler');
  expect(screen.getByLabelText('Name or User-Agent').value).toBe('Mozilla/5.0 Firefox/140.0');
});

test('a bad cache life changes nothing', async () => {
  const settings = await open();
  const field = screen.getByLabelText(/Keep each robots.txt/);
  field.value = '2000';
  field.dispatchEvent(new Event('change'));
  expect(await alert()).toContain('from 1 to 1440');
  expect(settings.current.cacheMinutes).toBe(60);
});

test('a pasted address pauses its host', async () => {
  const settings = await open();
  type('Site to pause', ' <https://Bücher.example/a> ');
  click('Pause site');
  await waitFor(() => expect(settings.current.pausedSites).toEqual(['xn--bcher-kva.example']));
});

test('a double click removes one entry, and Undo brings it back', async () => {
  const settings = await open({ pausedSites: ['a.example', 'b.example'] });
  fireEvent.click(screen.getByLabelText('Remove a.example'), { detail: 1 });
  await screen.findByText('Undo');
  fireEvent.click(screen.getByLabelText('Remove b.example'), { detail: 2 });
  click('Undo');
  await waitFor(() => expect(settings.current.pausedSites).toEqual(['b.example', 'a.example']));
});

test('adding a name again keeps its settings, which Edit changes', async () => {
  const own = { token: 'TeaBot', fallbackTokens: ['CCBot'], reading: 'cautious' };
  const settings = await open({ crawlers: ['Googlebot', 'TeaBot'], customCrawlers: [own] });
  type('Name or User-Agent', 'teabot');
  click('Add crawler');
  expect(await alert()).toContain('click Edit');
  click('Edit');
  type('Fallback names', 'Googlebot bingbot');
  click('Save crawler');
  await screen.findByText('Saved TeaBot.');
  expect(settings.current.customCrawlers).toEqual([{ ...own, fallbackTokens: ['Googlebot', 'bingbot'] }]);
});

test('a muted finding is listed by name, with where it is muted', async () => {
  await open({
    mutedFindings: [
      { id: 'rule_duplicate', site: null },
      { id: 'colon_missing', site: 'a.example' },
    ],
  });
  expect([...document.querySelectorAll('.removable')].map(({ textContent }) => textContent)).toEqual([
    'A rule is repeated everywhere',
    'A colon is missing on a.example',
  ]);
});
