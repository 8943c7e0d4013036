import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { runFaked, scratchFolder } from '../../support/command.ts';

test('--fix makes the certain fixes, keeps the other bytes, and proves what they change', async () => {
  const written = (...lines) =>
    Buffer.from(['# th\xe9', 'User-agent: *', ...lines, ''].join('\r\n'), 'latin1');
  const file = scratchFolder({ file: written('Disalow: /a', 'Disallow /b', 'Noindex: /c') })('file');
  const { stderr, stdout } = await runFaked(['lint', file, '--fix', '--json']);
  expect(readFileSync(file)).toEqual(written('Disallow: /a', 'Disallow: /b', 'Noindex: /c'));
  expect(stderr).toMatch(/Fixed 1 line: .*\[key_misspelled][\s\S]*“Disallow: \/a”, blocks URLs such as/);
  expect(JSON.parse(stdout).findings.map(({ id }) => id)).toEqual(['noindex_in_robots']);
  expect((await runFaked(['lint', file, '--fix'])).stderr).toBe('Nothing has a fix that is certain.\n');
  expect((await runFaked(['lint', '-', '--fix'])).code).toBe(2);
});

test('annotations keep to GitHub’s ten of a kind, with each finding before any repeat', async () => {
  const stdin = [
    `User-agent: *\n${Array.from({ length: 30 }, (_, at) => `Disalow: /${at}\n`).join('')}Disallow /last`,
  ];
  const { stdout } = await runFaked(['lint', '-', '--format', 'github', '--fail-on', 'info'], { stdin });
  const errors = stdout.split('\n').filter((line) => line.startsWith('::error'));
  expect([errors.length, errors.at(-1)]).toEqual([10, expect.stringMatching(/And 2\d more errors/)]);
  expect(errors.join()).toContain('colon_missing');
});

test('SARIF names the file from its repository’s root, and explains each rule', async () => {
  const at = scratchFolder({ '.git': '' });
  mkdirSync(at('my site'));
  writeFileSync(at('my site/robots.txt'), 'User-agent: *\nDisalow: /a');
  const [{ tool, results }] = JSON.parse(
    (await runFaked(['lint', at('my site/robots.txt'), '--format', 'sarif'])).stdout,
  ).runs;
  expect(results[0].locations[0].physicalLocation.artifactLocation.uri).toBe('my%20site/robots.txt');
  expect(tool.driver.rules[0]).toMatchObject({
    fullDescription: { text: expect.stringContaining('Google') },
    help: { text: expect.stringContaining('Disallow') },
  });
});
