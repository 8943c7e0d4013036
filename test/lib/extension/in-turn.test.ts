import { expect, onTestFinished, test, vi } from 'vitest';
import { inTurn } from '../../../lib/extension/storage/in-turn.ts';

test('work keeps its order, even after a failure, where the browser grants the latest request first', async () => {
  const waiting = [];
  const request = (_, work) =>
    new Promise((resolve) => {
      waiting.push(() => resolve(work()));
      queueMicrotask(() => waiting.pop()());
    });
  vi.stubGlobal('navigator', { locks: { request } });
  onTestFinished(() => void vi.unstubAllGlobals());

  const done = [];
  const results = await Promise.allSettled(
    [1, 2, 3].map((turn) =>
      inTurn('drafts', async () => {
        done.push(turn);
        if (turn === 2) throw new Error('The disk is full.');
      }),
    ),
  );
  expect(done).toEqual([1, 2, 3]);
  expect(results.map(({ status }) => status)).toEqual(['fulfilled', 'rejected', 'fulfilled']);
});
