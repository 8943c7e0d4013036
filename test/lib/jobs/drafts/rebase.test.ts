import { expect, test } from 'vitest';
import { decodeText } from '../../../../lib/base/text/encoding.ts';
import { rebaseDraft } from '../../../../lib/jobs/drafts/rebase.ts';
import { exportHistory, importHistory } from '../../../../lib/jobs/sites/export.ts';
import { answering, bytesOf, ORIGIN, snapshotOf, utf16 } from '../../../support/fakes.ts';

test.each([
  ['a\nb\n', 'a\nb\nlive\n', 'a\nb\nmine', 'a\nb\nlive\nmine\n'],
  ['a\nb\nc', 'a\nc', 'a\r\nb\r\nC', 'a\r\nC\r\n'],
  ['a\n', 'a\nsame\n', 'a\nsame\n', 'a\nsame\n'],
])('from %j, the live %j and the draft %j merge into %j', (base, live, draft, merged) => {
  expect(decodeText(rebaseDraft(bytesOf(base), bytesOf(live), bytesOf(draft)))).toBe(merged);
});

test('an exported history comes back whole, however it was saved, and another file is refused', () => {
  const versions = [snapshotOf('# th\udce9'), answering(404)];
  expect(importHistory(utf16(exportHistory(ORIGIN, versions)))).toEqual({ origin: ORIGIN, versions });
  expect(() => importHistory(bytesOf('{"formatVersion": 1, "crawlers": []}'))).toThrow(
    'not a history export',
  );
});
