import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { robotsOf } from '../../../lib/net/snapshot/snapshot.ts';
import { snapshotOf } from '../../support/fakes.ts';

test('a file is parsed once, and is not kept after its snapshot has gone', async () => {
  setFlagsFromString('--expose-gc');
  const collectGarbage = runInNewContext('gc');
  const snapshots = [snapshotOf('User-agent: *\nDisallow: /private')];
  const parsed = new WeakRef(robotsOf(snapshots[0]));
  expect(robotsOf(snapshots.pop()) === parsed.deref()).toBe(true);
  await expect
    .poll(() => {
      collectGarbage();
      return parsed.deref() === undefined;
    })
    .toBe(true);
});
