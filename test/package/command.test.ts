import { execFile } from 'node:child_process';
import { expect, onTestFinished, test } from 'vitest';
import { serve } from '../../scripts/support/site.ts';
import { FAULTS, untrustedCertificate } from '../support/faults.ts';

/** The built command, against a server on loopback. */
async function command(args, routes, options) {
  const site = await serve(routes, options);
  onTestFinished(site.close);
  return new Promise((resolve) => {
    execFile(process.execPath, ['dist/cli/bin.js', ...args, site.url('/')], (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, stdout, stderr }),
    );
  });
}

test.each([
  ['endless', 1, 'over 500 KiB'],
  ['bomb', 1, 'over 500 KiB'],
  ['drip', 1, 'no complete answer within 10 s'],
  ['loop', 0, 'redirects too often'],
  ['scheme', 1, 'is not an http(s) address'],
  ['reset', 1, 'could not be reached'],
])('%s ends in exit code %i and a plain account', async (fault, code, words) => {
  expect(await command(['check'], { '/robots.txt': FAULTS[fault] })).toEqual({
    code,
    stdout: expect.stringContaining(words),
    stderr: '',
  });
});

test('a bad certificate is named as the cause', async () => {
  expect((await command(['check'], {}, { tls: await untrustedCertificate() })).stdout).toContain(
    'certificate',
  );
});

test('audit stops at --max-seconds, and does not blame the site for it', async () => {
  const { code, stdout } = await command(['audit', '--allow-private', '--max-seconds', '1'], {
    '/robots.txt': FAULTS.drip,
  });
  expect([code, stdout]).toEqual([0, expect.stringContaining('the audit has reached the limit of 1 s')]);
  expect(stdout).not.toContain('robots_unreachable');
});

test('audit refuses loopback unless told that it is one’s own', async () => {
  expect(await command(['audit'])).toMatchObject({ code: 1, stdout: expect.stringMatching(/^Refused/) });
  expect(await command(['audit', '--allow-private'])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('[no_https]'),
  });
});
