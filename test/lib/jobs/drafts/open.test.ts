import { expect, test } from 'vitest';
import { bytesOfFile, openSite, openText } from '../../../../lib/jobs/drafts/open.ts';
import { NO_SITE } from '../../../../lib/net/snapshot/snapshot.ts';
import { bytesOf, ORIGIN } from '../../../support/fakes.ts';
import { sourcesFor } from '../../../support/saved.ts';

const FILE = 'User-agent: *\nDisallow: /a\n';

test.each([401, 403, 503])(
  'a file that answers %i warns that a draft would replace unseen rules',
  async (status) => {
    expect((await openSite(sourcesFor({ status }), ORIGIN, false)).warning).toContain('have not seen');
  },
);

test.each([{ status: 404 }, '<!doctype html><p>Hello'])('%j starts an empty draft', async (answer) => {
  expect(await openSite(sourcesFor(answer), ORIGIN, false)).toMatchObject({
    base: bytesOf(''),
    warning: null,
  });
});

test('a file over 500 KiB is opened whole, and one over 4 MiB with a warning', async () => {
  const large = await openSite(sourcesFor(FILE.repeat(30_000)), ORIGIN, false);
  expect([large.base.length, large.warning]).toEqual([FILE.length * 30_000, null]);
  expect((await openSite(sourcesFor(FILE.repeat(200_000)), ORIGIN, false)).warning).toContain(
    'lack the rest',
  );
});

test('pasted text is kept unedited, but never from a private window', async () => {
  const sources = sourcesFor(FILE);
  await openText(sources, bytesOf(FILE), true);
  expect(await sources.saved.drafts.count()).toBe(0);
  await openText(sources, bytesOf(FILE), false);
  expect((await openSite(sources, NO_SITE, false)).base).toEqual(bytesOf(FILE));
});

test.each([
  ['%PDF-1.7', 'not plain text'],
  ['#'.repeat(4_200_000), 'too large'],
])('a file that is no robots.txt is refused (%#)', async (content, cause) => {
  await expect(bytesOfFile(new File([content], 'a'))).rejects.toThrow(cause);
});
