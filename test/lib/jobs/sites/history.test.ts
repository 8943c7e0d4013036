import { expect, test } from 'vitest';
import { exportHistory, importHistory } from '../../../../lib/jobs/sites/export.ts';
import { recordVersion, versionsOf, watchOf } from '../../../../lib/jobs/sites/history.ts';
import { addSites, watchSite } from '../../../../lib/jobs/sites/site-list.ts';
import { answering, bytesOf, NOW, ORIGIN, snapshotOf, utf16 } from '../../../support/fakes.ts';
import { emptyDatabase } from '../../../support/saved.ts';

test('history keeps the last 30 distinct versions of watched sites only, and outlives damage', async () => {
  const { raw, tab } = emptyDatabase();
  const saved = tab();
  await watchSite(saved, snapshotOf('# 0'));
  await (await raw()).put('watches', 'damaged', ORIGIN);
  for (let step = 1; step < 70; step++)
    await recordVersion(saved, snapshotOf(`# ${step >> 1}`, { fetchedAt: NOW + step }));
  await recordVersion(saved, { ...answering(503), fetchedAt: NOW + 99 });
  await recordVersion(saved, snapshotOf('', { origin: 'https://unwatched.example' }));

  const versions = await versionsOf(saved, ORIGIN);
  expect([versions.length, versions[0].body, versions[29].body]).toEqual([
    30,
    bytesOf('# 34'),
    bytesOf('# 5'),
  ]);
  expect(await watchOf(saved, ORIGIN)).toMatchObject({ problem: { status: 503 }, hasUnseenChange: true });
  expect(await versionsOf(saved, 'https://unwatched.example')).toEqual([]);
});

test('an exported history comes back whole, however it was saved, and another file is refused', () => {
  const versions = [snapshotOf('# th\udce9'), answering(404)];
  expect(importHistory(utf16(exportHistory(ORIGIN, versions)))).toEqual({ origin: ORIGIN, versions });
  expect(() => importHistory(bytesOf('{"formatVersion": 1, "crawlers": []}'))).toThrow(
    'not a history export',
  );
});

test('work that fails half way changes nothing', async () => {
  const saved = emptyDatabase().tab();
  const tooMany = Array.from({ length: 1000 }, (_, index) => `https://${index}.example`);
  await expect(
    saved.together((tables) => watchSite(tables, snapshotOf('')).then(() => addSites(tables, tooMany))),
  ).rejects.toThrow('at most 1,000 sites');
  expect([await saved.sites.count(), await saved.watches.count()]).toEqual([0, 0]);
});
