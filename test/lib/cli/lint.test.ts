import { expect, test } from 'vitest';
import { redirect } from '../../../scripts/support/site.ts';
import { runFaked, scratchFolder } from '../../support/command.ts';
import { ORIGIN } from '../../support/fakes.ts';

const TYPO = 'User-agent: *\nDisalow: /a';

test('prints each finding as file:line', async () => {
  const file = scratchFolder({ 'robots.txt': TYPO })('robots.txt');
  expect((await runFaked(['lint', file])).stdout).toContain(
    `${file}:2: medium: “Disalow” is not a robots.txt key [key_misspelled]`,
  );
});

test.each([
  [TYPO, [], 0],
  [TYPO, ['--fail-on', 'medium'], 1],
  [TYPO, ['--fail-on', 'medium', '--ignore', 'key_misspelled'], 0],
  ['User-agent: *\nDisallow: /', [], 1],
  ['User-agent: *\nDisallow: /', ['--fail-on', 'never'], 0],
  [TYPO, ['--fail-on', 'fatal'], 2],
])('%j with %j exits %i', async (file, flags, code) => {
  expect((await runFaked(['lint', '-', ...flags], { stdin: [file] })).code).toBe(code);
});

test('a page’s URL stands for its site’s file', async () => {
  const { stdout, urls } = await runFaked(['lint', `${ORIGIN}/shop`, '--json']);
  expect(urls).toEqual([`${ORIGIN}/robots.txt`]);
  expect(JSON.parse(stdout)).toMatchObject({
    formatVersion: 1,
    robots: { status: 404 },
    findings: [{ id: 'robots_missing' }],
  });
});

test('a file that was never read does not pass', async () => {
  const { code, stdout, stderr } = await runFaked(['lint', ORIGIN], {
    site: { [`${ORIGIN}/robots.txt`]: redirect('http://localhost/') },
  });
  expect([code, stdout]).toEqual([1, '']);
  expect(stderr).toContain('a private address');
});
