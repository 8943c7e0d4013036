import { expect, test } from 'vitest';
import { toBase64 } from '../../../../lib/base/text/bytes.ts';
import { bytesOfFile, openSite, openText } from '../../../../lib/jobs/drafts/open.ts';
import { startingPoint, storeDraft } from '../../../../lib/jobs/drafts/saving.ts';
import { fetchSnapshot, NO_SITE } from '../../../../lib/net/snapshot/snapshot.ts';
import { bytesOf, fakeNetwork, ORIGIN } from '../../../support/fakes.ts';

const FILE = 'User-agent: *\nDisallow: /a\n';

function sourcesFor(answer) {
  const network = fakeNetwork({ [`${ORIGIN}/robots.txt`]: answer });
  const stored = new Map();
  return {
    network,
    stored,
    snapshot: async ({ origin }) => ({ snapshot: await fetchSnapshot(origin, network) }),
    drafts: {
      load: async (site) => stored.get(site) ?? null,
      save: async (site, draft) => void stored.set(site, draft),
      remove: async (site) => void stored.delete(site),
    },
  };
}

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

test('a saved draft that cannot be read is reported, and the site still opens', async () => {
  const sources = sourcesFor(FILE);
  sources.drafts.load = () => Promise.reject(new Error('It was set aside.'));
  expect(await openSite(sources, ORIGIN, false)).toMatchObject({
    base: bytesOf(FILE),
    warning: 'It was set aside.',
  });
});

test('an edit is saved with its starting point, and reverting removes it', async () => {
  const sources = sourcesFor(FILE);
  const opened = await openSite(sources, ORIGIN, false);
  await storeDraft(sources.drafts, opened, { bytes: bytesOf('# mine'), startedFrom: opened.base });
  expect((await openSite(sources, ORIGIN, false)).saved).toEqual({
    body: bytesOf('# mine'),
    base: bytesOf(FILE),
  });
  await storeDraft(sources.drafts, opened, { bytes: bytesOf(FILE), startedFrom: opened.base });
  expect(sources.stored.size).toBe(0);
});

test('a draft remembers an older live file until it is reverted', async () => {
  const opened = await openSite(sourcesFor(FILE), ORIGIN, false);
  expect(startingPoint(opened, bytesOf('# old'), bytesOf('# mine'))).toEqual(bytesOf('# old'));
  expect(startingPoint(opened, bytesOf('# old'), bytesOf(FILE))).toEqual(bytesOf(FILE));
});

test('pasted text is kept unedited, but never from a private window', async () => {
  const sources = sourcesFor(FILE);
  const draft = { bytes: bytesOf(FILE), startedFrom: bytesOf(FILE) };
  await storeDraft(sources.drafts, await openText(sources, draft.bytes, true), draft);
  expect(sources.stored.size).toBe(0);
  await storeDraft(sources.drafts, await openText(sources, draft.bytes, false), draft);
  expect(sources.stored.get(NO_SITE).body).toBe(toBase64(draft.bytes));
});

test('a full disk is reported', async () => {
  const sources = sourcesFor(FILE);
  sources.drafts.save = () => Promise.reject(new DOMException('', 'QuotaExceededError'));
  const opened = await openSite(sources, ORIGIN, false);
  expect(
    await storeDraft(sources.drafts, opened, { bytes: bytesOf('#'), startedFrom: opened.base }),
  ).toContain('storage is full');
});

test.each([
  ['%PDF-1.7', 'not plain text'],
  ['#'.repeat(4_200_000), 'too large'],
])('a file that is no robots.txt is refused (%#)', async (content, cause) => {
  await expect(bytesOfFile(new File([content], 'a'))).rejects.toThrow(cause);
});
