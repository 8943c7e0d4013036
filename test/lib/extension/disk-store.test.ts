import 'fake-indexeddb/auto';
import { expect, test } from 'vitest';
import { createDiskStore } from '../../../lib/extension/background/disk-store.ts';
import { DAY } from '../../../lib/net/snapshot/freshness.ts';
import { NOW, snapshotOf } from '../../support/fakes.ts';

test.each([
  ['origins', { origins: 2, bytes: 1000 }, NOW],
  ['bytes', { origins: 9, bytes: 25 }, NOW],
  ['age', { origins: 9, bytes: 1000 }, NOW + DAY],
])('the oldest entry goes when over the limit of %s', async (_, limits, now) => {
  let nextExpiry: number;
  const store = createDiskStore(
    limits,
    () => now,
    (time) => {
      nextExpiry = time;
    },
  );
  await store.clear();
  for (const [age, origin] of ['a', 'b', 'c'].entries()) {
    await store.put({
      snapshot: snapshotOf('0123456789', { origin, fetchedAt: NOW + age }),
      lastGood: null,
      failures: 0,
    });
  }
  await store.prune();
  const kept = await Promise.all(['a', 'b', 'c'].map(store.get));
  expect(kept.map((entry) => entry?.snapshot.origin)).toEqual([undefined, 'b', 'c']);
  expect(nextExpiry).toBe(NOW + 1 + DAY);
});
