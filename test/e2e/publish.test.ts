import { expect, test } from 'vitest';
import { page as ordinaryPage } from '../../scripts/support/site.ts';
import { STAND_INS } from '../support/platforms.ts';
import { click, expectAccessible, expectText, siteWith, textsOf, useExtension } from './harness.ts';

const extension = useExtension();

test.for(Object.keys(STAND_INS))('from the popup to “Published” on %s', async (name) => {
  const { file, home, publish } = STAND_INS[name];
  const site = await siteWith({ '/robots.txt': file, ...(home && { '/': home }) });
  const tab = await extension.open(site.url('/post'));
  const popup = await extension.popup(tab.id);
  await click(popup, 'Train on it');
  await expectText(popup, '#panel h2', 'main AI products may use this page');
  // The popup closes itself, so the page is opened anew at the address that it gave.
  await popup.evaluate(() =>
    [...document.querySelectorAll('button')].find((each) => each.textContent === 'Change this').click(),
  );
  const opened = async () =>
    (await extension.call('tabs.query', {})).find(({ url }) => url?.endsWith('#ai'))?.url;
  await expect.poll(opened).toBeTruthy();
  const page = await extension.openOwn((await opened()).replace(/.*\//, ''));

  await click(page, 'Refuse');
  await expectText(page, '#draft-status', 'Not published yet');
  await expectText(page, '.ai-now', 'After publishingChatGPT, Claude, Gemini');
  await expectText(page, '[data-product=ChatGPT] .pending', 'Allowednow, and after publishingBlocked');
  await click(page, 'Check that it is live');
  await expectText(page, '[aria-label=Publish] [role=status]', 'The site serves the same file as before');
  expect(await page.evaluate(() => document.querySelector('[name=platform]').value)).toBe(name);
  expect((await textsOf(page, '[aria-label=Publish]'))[0].includes('Cloudflare adds rules')).toBe(
    file.includes('Cloudflare'),
  );
  if (name === 'Shopify') await expectAccessible(page);

  site.routes['/robots.txt'] = publish(
    await page.evaluate(() => document.querySelector('.platform-file')?.value),
  );
  await click(page, 'Check that it is live');
  await expectText(page, '[aria-label=Publish] [data-tone=good]', 'Published');
  await expectText(page, '[aria-label=Publish]', 'ChatGPT takes about a day');
  await expectText(page, '#draft-status', 'Same as live');
  await expectText(page, '.ai-now', 'NowChatGPT, Claude, Gemini');
});

test('Back returns from a site to the list of sites', async () => {
  const site = await siteWith({});
  const page = await extension.openOwn('workbench.html');
  await page.evaluate((value) => {
    Object.assign(document.querySelector('[name=site]'), { value }).dispatchEvent(new Event('input'));
  }, site.origin);
  await click(page, 'Open site');
  await expectText(page, '#tab-draft', 'robots.txt');
  await page.evaluate(() => history.back());
  await expectText(page, '[aria-label="Add sites"]', 'Add sites');
});

test('the firewall test adds to the table who was turned away, as a hint', async () => {
  const refusal = { status: 403, headers: { 'cf-mitigated': 'challenge' } };
  const site = await siteWith({
    '/post': ({ headers }) => (/GPTBot/.test(headers['user-agent']) ? refusal : ordinaryPage()),
  });
  const popup = await extension.popup((await extension.open(site.url('/post'))).id);
  await click(popup, 'Train on it');
  await click(popup, 'Test the firewall');
  await expectText(popup, '.firewall-test .notice', 'Cloudflare turned away our imitation of ChatGPT');
  await expectText(popup, '[data-product=ChatGPT]', 'AllowedChallenged');
  await expectText(popup, '[data-product=Claude]', 'AllowedLet in');
});
