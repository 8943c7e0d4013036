import { expect, test } from 'vitest';
import { applyEdits } from '../../../../lib/answers/findings/fixes.ts';
import { decodeText } from '../../../../lib/base/text/encoding.ts';
import { draftBytes, openDraft } from '../../../../lib/jobs/drafts/draft.ts';
import { bytesOf, reportOf, utf16 } from '../../../support/fakes.ts';

const MIXED = '\ufeffUser-agent: *\r\n\nDisallow: /th\udce9 \rDisalow: /b\n\r\nAllow: /c';

function edited(file, edit) {
  const draft = openDraft(bytesOf(file));
  return decodeText(draftBytes({ ...draft, text: edit(draft.text) }));
}

test.each([
  ['nothing', (text) => text, MIXED],
  [
    'one line',
    (text) => text.replace('Disalow', 'Disallow'),
    MIXED.replace('Disalow: /b\n', 'Disallow: /b\r\n'),
  ],
  ['a removed line', (text) => text.replace('Disalow: /b\n', ''), MIXED.replace('Disalow: /b\n', '')],
  ['an added line', (text) => `# new\n${text}`, MIXED.replace('\ufeff', '\ufeff# new\r\n')],
])('after editing %s, untouched lines keep their bytes and ends', (_, edit, expected) => {
  expect(edited(MIXED, edit)).toBe(expected);
});

test('UTF-16 becomes UTF-8', () => {
  expect(edited(utf16('Disallow: /thé\r\n'), (text) => text)).toBe('Disallow: /thé\r\n');
});

test('every certain fix mends its finding', () => {
  let text =
    'User agent: TeaBot\nUser-agent: a, b\nUser-agent: GPT-Bot\nUser-agent: anthropic-ai\nDisallow /a\n\u200bDisallow: /b\nDisallow: c/ # keep\nAllow: https://example.com/d\nAllow: /d';
  for (let round = 0; round < 20; round++)
    text = applyEdits(text, reportOf(text).findings.find(({ edits }) => edits.length > 0)?.edits ?? []);
  expect(text).toBe(
    'User-agent: TeaBot\nUser-agent: a\nUser-agent: b\nUser-agent: GPTBot\nUser-agent: anthropic-ai\nUser-agent: ClaudeBot\nDisallow: /a\nDisallow: /b\nDisallow: /c/ # keep\nAllow: /d',
  );
  expect(reportOf(text).findings).toEqual([]);
});
